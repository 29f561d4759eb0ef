"""Moving cards to other programs."""
