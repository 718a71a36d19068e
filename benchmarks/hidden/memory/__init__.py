"""Memory bugs that a pool, or the slack of an allocation, hides."""
