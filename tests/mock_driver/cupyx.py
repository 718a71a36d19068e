"""The template imports this."""
