"""Whether this machine and its software can run GPU code, and what to do where not."""
