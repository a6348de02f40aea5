"""The browser extension: its packages, its credentials, and what it reports."""
