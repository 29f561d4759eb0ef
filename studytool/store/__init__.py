"""What is on disk: settings, the event log, and a cache that can be thrown away."""
