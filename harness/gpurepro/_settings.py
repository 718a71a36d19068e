"""Reading the settings: the command line's, over pyproject.toml's [tool.gpurepro]."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gpurepro._model.options import OPTIONS, Settings
from gpurepro._model.problems import BadInput


def read_settings(given: Mapping[str, Any], directory: Path, root: Path | None) -> Settings:
    """`given` is by option name, with None for the options that were left out."""
    project = _project_table(root / "pyproject.toml") if root else {}
    values: dict[str, Any] = {}
    for source, base, prefix in ((project, root, "[tool.gpurepro] "), (given, directory, "--")):
        for key, value in source.items():
            if not (option := OPTIONS.get(key.replace("-", "_"))):
                known = ", ".join(each.flag for each in OPTIONS.values())
                raise BadInput(f"{prefix}{key} is not a setting; there are {known}")
            if value is not None:
                parsed = option.parse(prefix + (key if source is project else option.flag), value)
                values[option.name] = base / parsed if base and isinstance(parsed, Path) else parsed
    if values.get("dump") and values.get("sanitizer"):
        raise BadInput("the driver writes no dump under the sanitizer; use --dump or --sanitizer")
    return Settings(**values)


def _project_table(path: Path) -> dict[str, Any]:
    try:
        tools = tomllib.loads(path.read_text("utf-8-sig")).get("tool", {})
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot read {path}: {error}") from None
    table = tools.get("gpurepro", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        raise BadInput(f"tool.gpurepro in {path} must be a table")
    return table
