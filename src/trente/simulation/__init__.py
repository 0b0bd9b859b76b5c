"""Dealing and playing in bulk: kernels, chunks and workers, and summaries."""
