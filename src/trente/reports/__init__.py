"""Claims, charts and reports."""
