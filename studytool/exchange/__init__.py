"""Moving cards and history to and from other programs and other machines."""
