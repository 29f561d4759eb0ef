"""The built-in deck. Files are taught in the order of their names."""
