"""A folder for the PYTHONPATH of a trial whose instruments have start-up hooks."""
