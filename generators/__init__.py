"""Functions that set problems, grouped by subject."""
