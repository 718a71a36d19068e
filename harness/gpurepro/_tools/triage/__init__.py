"""From a failing cell to its smallest layout and likely cause."""
