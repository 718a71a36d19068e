"""This machine: its GPUs, their leases and health, and its software."""
