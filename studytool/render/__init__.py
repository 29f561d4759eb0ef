"""Blocks drawn as terminal text or as HTML."""
