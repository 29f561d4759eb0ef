"""Cards and progress out to Anki, and their reviews back again."""
