"""A kernel's symbol as a person would write it."""

import shutil
import subprocess
from functools import lru_cache

_LONGEST = 120


@lru_cache(maxsize=1024)
def demangled(symbol: str) -> str:
    """Without its parameters. It stays as it is on a machine without binutils."""
    if not symbol.startswith("_Z") or not shutil.which("c++filt"):
        return symbol
    command = ["c++filt", "--no-params", "--no-recurse-limit"]  # PyTorch's are over the limit
    done = subprocess.run(command, input=symbol.encode(), capture_output=True)
    return done.stdout.decode(errors="replace").strip() or symbol


def shortened(name: str) -> str:
    """Drops the most deeply nested template arguments first, until the name fits on a line.

    The outer ones stay, since they tell which operation a framework's generic kernel performs.
    """
    for depth in (4, 3, 2):
        name = name if len(name) <= _LONGEST else _cut_at(name, depth)
    if len(name) <= _LONGEST:
        return name
    whole_arguments = name[: _LONGEST - 4].rpartition(", ")[0]
    return f"{whole_arguments}, ...>" if whole_arguments else name[: _LONGEST - 3] + "..."


def _cut_at(name: str, limit: int) -> str:
    kept, depth = [], 0
    for letter in name:
        depth -= letter in ">)" and depth > 0
        if depth < limit:
            kept.append(letter)
        if letter in "<(":
            depth += 1
            kept.append("..." * (depth == limit))
    return "".join(kept)
