"""Study days, FSRS and today's queue. Pure: the clock is passed in."""
