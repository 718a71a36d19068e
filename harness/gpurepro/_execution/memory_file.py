"""A file that lives only in memory, for processes to share."""

import ctypes
import os

_MFD_CLOEXEC = 1
# conda-forge's Python has no os.memfd_create, because it is built against an old C library.
_memfd_create = ctypes.CDLL(None, use_errno=True).memfd_create


def memory_file(name: str) -> int:
    """Returns its descriptor."""
    descriptor: int = _memfd_create(f"gpurepro-{name}".encode(), _MFD_CLOEXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor
