"""Noticing calls of a library's functions, from inside a worker."""

import functools
from collections.abc import Callable
from types import ModuleType
from typing import Any


def before(owner: Any, name: str, notice: Callable[..., object]) -> None:
    """Call `notice` with the arguments of each call of `owner.name`, and then make the call."""
    original = getattr(owner, name)

    def watched(*arguments: Any, **keywords: Any) -> Any:
        notice(*arguments, **keywords)
        return original(*arguments, **keywords)

    _replace(owner, name, watched)


def after(owner: Any, name: str, notice: Callable[..., object]) -> None:
    """Call `notice` with the result and the arguments of each call that returns."""
    original = getattr(owner, name)

    def watched(*arguments: Any, **keywords: Any) -> Any:
        result = original(*arguments, **keywords)
        notice(result, *arguments, **keywords)
        return result

    _replace(owner, name, watched)


def _replace(owner: Any, name: str, watched: Callable[..., Any]) -> None:
    functools.update_wrapper(watched, getattr(owner, name))
    if isinstance(owner, ModuleType):
        watched.__module__ = owner.__name__  # where pickle will find it
    setattr(owner, name, watched)
