"""An ordinary pytest suite in a supervised child.

`child`, `collecting` and `watch` are pytest plugins in that child. The rest is in the session.
"""
