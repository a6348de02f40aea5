"""The schedule, the local API and the service."""
