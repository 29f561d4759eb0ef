"""The built-in numeric cards: one module per topic."""
