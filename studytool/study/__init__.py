"""Studying as state machines with no user interface."""
