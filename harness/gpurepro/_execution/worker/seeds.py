"""Giving a forked process the random seeds that a new one would have had.

Without this, every trial and rank would draw the same numbers, and a fault that depends on them
would show always or never.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from gpurepro._execution.startup.gpurepro_hooks import when_imported

# The modules that seed themselves at import: how to tell that seed, and how to draw another.
_GENERATORS: dict[str, tuple[Callable[[Any], object], Callable[[Any], object]]] = {
    "numpy.random": (lambda random: random.get_state()[1].tobytes(), lambda random: random.seed()),
    "torch": (lambda torch: torch.initial_seed(), lambda torch: torch.default_generator.seed()),
}
_at_import: dict[str, object] = {}


def watch() -> None:
    """Call this in the fork server, before its imports."""

    def note(name: str, module: Any) -> None:
        if hasattr(module, "get_state") or hasattr(module, "initial_seed"):
            _at_import[name] = _GENERATORS[name][0](module)

    for name in _GENERATORS:
        when_imported(name, partial(note, name))


def renew() -> None:
    """A seed that a preloaded module chose is kept."""
    for name, seed in _at_import.items():
        read, draw = _GENERATORS[name]
        if name in sys.modules and read(sys.modules[name]) == seed:
            draw(sys.modules[name])
