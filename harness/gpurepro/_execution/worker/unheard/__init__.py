"""Failures that a body could have looked at, and never did: those of its children and futures.

Python keeps such a failure until someone asks for it. These modules watch the standard library's
ways of asking, so that what was never asked for can be reported when the process ends.
"""
