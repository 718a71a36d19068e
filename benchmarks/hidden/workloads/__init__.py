"""Healthy programs, on which the instruments are timed and must raise no alarm."""
