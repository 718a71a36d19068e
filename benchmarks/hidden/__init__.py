"""Programs with hidden bugs, and what hidden_bugs.py measures on them."""
