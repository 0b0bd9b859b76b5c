"""The table in a browser: an HTTP API on loopback, and the page that uses it."""
