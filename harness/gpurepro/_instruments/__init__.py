"""The instruments. `no_pool.py` holds `NoPool`, and so on; an option of that name turns it on."""

import importlib
from collections.abc import Mapping
from typing import Any

from gpurepro._execution.instrument import Instrument


def load(values: Mapping[str, Any]) -> tuple[Instrument, ...]:
    """The instruments of these names, each with its value."""
    modules = {name: importlib.import_module(f"{__name__}.{name}") for name in values}
    return tuple(
        getattr(module, name.title().replace("_", ""))(values[name])
        for name, module in modules.items()
    )
