"""Races with no delay in them. `# race` marks each of the operations that conflict."""
