"""Carrying the random seeds that a test's set-up chose into the body.

A generator that set-up only drew from is left alone, so that trials still differ.
"""

import contextlib
import importlib
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gpurepro._execution.worker.fixture_changes import Place
from gpurepro._plugin.setup_spies import spying
from gpurepro._plugin.snapshot import is_in_project


class _Generator(NamedTuple):
    """The names of a module's functions."""

    seed: str
    read: str
    restore: str


_GENERATORS = {
    "random": _Generator("seed", "getstate", "setstate"),
    "numpy.random": _Generator("seed", "get_state", "set_state"),
    # The seed, and not the state, since it must reach the GPUs' generators too.
    "torch": _Generator("manual_seed", "initial_seed", "manual_seed"),
}


@contextlib.contextmanager
def watching(root: Path) -> Iterator[set[str]]:
    """The modules whose generators the project's code seeds meanwhile."""
    seeded: set[str] = set()

    def seeding(module: str, original: Callable[..., Any], *given: Any, **named: Any) -> Any:
        if _is_for_the_project(root):
            is_fixed = any(value is not None for value in (*given, *named.values()))
            seeded.add(module) if is_fixed else seeded.discard(module)
        return original(*given, **named)

    with contextlib.ExitStack() as stack:
        for name, generator in _GENERATORS.items():
            if sys.modules.get(name.partition(".")[0]):
                module = importlib.import_module(name)  # NumPy loads its own on first use
                if generator.seed in vars(module):
                    stack.enter_context(spying(module, generator.seed, partial(seeding, name)))
        yield seeded


def calls_for(seeded: set[str]) -> dict[Place, tuple[str, Any]]:
    return {
        Place(name, (each.restore,)): ("call", getattr(sys.modules[name], each.read)())
        for name, each in _GENERATORS.items()
        if name in seeded
    }


def _is_for_the_project(root: Path) -> bool:
    """A plugin such as pytest-randomly seeds every test, which would make all trials alike."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package == "pluggy":
            break
        if package != "gpurepro" and is_in_project(frame.f_code.co_filename, root):
            return True
    return False
