"""What can be run: a case, or a command."""
