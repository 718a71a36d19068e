"""Searches over a predicate that may be noisy. They know nothing of GPUs."""
