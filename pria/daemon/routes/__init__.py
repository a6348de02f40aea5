"""The routes of `/api/v1`, each a thin call into `pria.assistant`."""
