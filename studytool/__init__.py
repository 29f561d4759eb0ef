"""Learn decision trees: scheduled concept cards and marked, worked problems."""

__version__ = "0.1.0"
