"""Reading a pytest item as a cell."""

import inspect
import pickle
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pytest

from gpurepro._execution.job import Body
from gpurepro._model.case import Case, CaseCell
from gpurepro._model.problems import BadInput

_OURS = ("rank", "fixed")
_HARMLESS_PLUGINS = {"_hypothesis_pytestplugin", "_pytest", "anyio", "gpurepro", "xdist"}
_HARMLESS_PLUGINS |= {f"pytest_{n}" for n in ("asyncio", "benchmark", "cov", "forked", "timeout")}
SETUP_PLUGIN = "gpurepro-setup"


@dataclass(frozen=True)
class CellItem:
    item: pytest.Function
    case: Case
    cell: CaseCell

    @property
    def id(self) -> str:
        return self.item.nodeid

    @property
    def name(self) -> str:
        return self.item.originalname.removeprefix("test_")

    @property
    def twin(self) -> str | None:
        if self.cell.cell.variant != "fixed":
            return None
        path, separator, name = self.id.partition("::")
        return path + separator + name.replace("[fixed-", "[faulty-", 1)

    @property
    def parametrized(self) -> dict[str, Any]:
        """The values from the user's own `parametrize` marks and fixtures."""
        return {k: v for k, v in self.item.callspec.params.items() if k not in _OURS}

    def stands_alone(self) -> bool:
        """Whether it can run before pytest sets it up: no fixture or mark has a say in it."""
        direct = set(_OURS)
        for mark in self.item.iter_markers():
            if mark.name in ("skip", "skipif", "xfail", "filterwarnings"):
                return False
            if (
                mark.name == "parametrize"
                and len(mark.args) == 2
                and not mark.kwargs.get("indirect")
            ):
                names = mark.args[0]
                direct.update(map(str.strip, names.split(",") if isinstance(names, str) else names))
        return direct.issuperset(self.item.fixturenames)

    def body(self, values: Mapping[str, Any]) -> Body:
        wanted = inspect.signature(self.item.function).parameters.keys() - set(_OURS)
        arguments = {name: value for name, value in values.items() if name in wanted}
        params = dict(self.cell.cell.params)
        for kind, named in (("params value", params), ("fixture", arguments)):
            for name, value in named.items():
                try:
                    pickle.dumps(value)
                except Exception as error:
                    raise BadInput(
                        f"the {kind} {name!r} cannot be pickled, so it cannot reach the body's "
                        f"process ({error}); make it in the body, or move its class out of "
                        "conftest.py"
                    ) from None
        setup: Any = self.item.config.pluginmanager.get_plugin(SETUP_PLUGIN)
        classes = [node.name for node in self.item.listchain() if isinstance(node, pytest.Class)]
        return Body(
            module=self.item.module.__name__,
            path=str(self.item.path),
            name=".".join([*classes, self.item.originalname]),
            arguments=pickle.dumps((params, arguments)),
            warning_filters=_warning_filters(),
            setup=setup.for_worker(self.item, arguments) if setup else b"",
        )


def cell_item(item: pytest.Item) -> CellItem | None:
    cell = getattr(getattr(item, "callspec", None), "params", {}).get("rank")
    if isinstance(item, pytest.Function) and isinstance(cell, CaseCell):
        return CellItem(item, item.function.__gpurepro_case__, cell)
    return None


def is_placeholder(item: pytest.Item) -> bool:
    """What pytest leaves of a case when `where=` rejects every cell that a flag asked for."""
    is_case = "__gpurepro_case__" in getattr(getattr(item, "function", None), "__dict__", ())
    return is_case and hasattr(item, "callspec") and cell_item(item) is None


def project_hooks_into_items(config: pytest.Config) -> bool:
    """Such a hook may skip an item or prepare for it, so the item must wait for its turn."""
    return any(
        hook.function.__module__.split(".")[0] not in _HARMLESS_PLUGINS
        for stage in ("protocol", "setup", "call", "teardown")
        for hook in getattr(config.hook, f"pytest_runtest_{stage}").get_hookimpls()
    )


def _warning_filters() -> tuple[bytes, ...]:
    """They change a result only if one of them makes a warning an error."""
    filters = warnings.filters if any(each[0] == "error" for each in warnings.filters) else ()
    return tuple(pickle.dumps(each) for each in filters if "<locals>" not in repr(each[2]))
