"""Settings, data and pieces of working that the generators are built from."""
