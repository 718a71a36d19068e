"""A folder for the PYTHONPATH of a trial that has start-up hooks."""
