"""The work of the commands that do more than run cells."""
