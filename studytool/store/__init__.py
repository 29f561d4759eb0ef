"""What is on disk: settings, the history, and a disposable cache."""
