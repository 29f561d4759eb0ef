"""The commands. Each has its own module, which loads on demand."""
