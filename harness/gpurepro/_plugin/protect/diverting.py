"""Keeping the hooks that take tests from being called twice: here, and in the child.

A hook in the session would be given stand-ins, or take the lock that it waits for in the child.
pytest has no way for a plugin to skip another's wrapper, so the hook itself is replaced.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import pytest

_REPORTING = {"_pytest", "gpurepro", "xdist", "__channelexec__"}  # the last is in xdist's workers


class _Diverted:
    def __init__(self, hook: Any, first: Callable[..., Any]) -> None:
        self._hook, self._first = hook, first

    def __call__(self, **arguments: Any) -> Any:
        result = self._first(**arguments)
        return self._hook(**arguments) if result is None else result

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hook, name)


@contextlib.contextmanager
def diverted(config: pytest.Config, name: str, first: Callable[..., Any]) -> Iterator[None]:
    """The plugins are called only if `first` returns None."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config.hook, name, _Diverted(getattr(config.hook, name), first))
        yield


def for_reporting(config: pytest.Config, name: str) -> Any:
    """The hook, without the plugins that may expect real tests."""
    manager = config.pluginmanager
    others = [
        each.plugin
        for each in getattr(config.hook, name).get_hookimpls()
        if each.function.__module__.partition(".")[0] not in _REPORTING
        and each.plugin is not manager.get_plugin("terminalreporter")
    ]
    return manager.subset_hook_caller(name, others)
