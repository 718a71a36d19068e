"""A pytest plugin that writes down which tests were selected."""

import json
import os
from pathlib import Path
from typing import Any

import pytest

from gpurepro._subjects.items import cell_item


def pytest_collection_finish(session: pytest.Session) -> None:
    Path(os.environ["GPUREPRO_LISTING"]).write_text(json.dumps(list(map(_entry, session.items))))


def _entry(item: pytest.Item) -> dict[str, Any]:
    cell = cell_item(item)
    return {
        "address": f"./{os.path.relpath(item.path)}::{item.nodeid.partition('::')[2]}",
        "name": getattr(item, "originalname", item.name),
        "is_case": cell is not None,
        "expects_fault": bool(cell and cell.terms.expectation.patterns),
        "order": [-cell.point.gpus, -sum(cell.point.layout)] if cell else [],
    }
