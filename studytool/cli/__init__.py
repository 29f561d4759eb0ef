"""One small module per command, imported only when run."""
