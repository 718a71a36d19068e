"""Noticing a function's calls while a test is set up."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any


@contextlib.contextmanager
def spying(owner: Any, name: str, spy: Callable[..., Any]) -> Iterator[None]:
    """Each call of `owner.name` goes to `spy`, with the original as its first argument."""
    original, active = getattr(owner, name), True

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        return (partial(spy, original) if active else original)(*arguments, **keywords)

    setattr(owner, name, wrapper)
    try:
        yield
    finally:
        active = False
        if getattr(owner, name) is wrapper:  # else a fixture has patched it, and will put it back
            setattr(owner, name, original)
