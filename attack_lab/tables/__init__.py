"""Rating tables: reading them, and fetching MovieLens."""
