"""An engine trace written out as blocks."""
