"""Keeping pytest from rewriting the asserts in gpurepro's own modules, as it does for a plugin.

Where it cannot save the result, as in a read-only environment, that adds half a second to each run.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

import pytest


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if name.startswith("gpurepro._") else None


def leave_unrewritten(config: pytest.Config) -> None:
    sys.meta_path.insert(0, finder := _Finder())

    @config.add_cleanup
    def remove() -> None:
        if finder in sys.meta_path:  # a test may have replaced the list
            sys.meta_path.remove(finder)
