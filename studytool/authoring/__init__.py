"""Writing and checking cards."""
