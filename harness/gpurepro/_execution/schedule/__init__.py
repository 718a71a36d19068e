"""The part of running trials that is in the session's own process."""
