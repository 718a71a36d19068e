"""coverage.py across the session and its children, under pytest-cov or `coverage run`."""

import os
import sys
import tempfile
from time import monotonic
from typing import Any

_SETTINGS = {
    "source": "run:source",
    "source_pkgs": "run:source_pkgs",
    "branch": "run:branch",
    "include": "run:include",
    "omit": "run:omit",
    "concurrency": "run:concurrency",
    "context": "run:context",
}


class SessionCoverage:
    """Does nothing unless this process is being measured."""

    def __init__(self, by_test: bool) -> None:
        module = sys.modules.get("coverage")
        self._measurement = (
            module.Coverage.current() if hasattr(module, "Coverage") and module else None
        )
        self.arguments: dict[str, Any] | None = None  # for each child
        if measurement := self._measurement:
            self._folder = tempfile.TemporaryDirectory(prefix="gpurepro-")
            self.arguments = {
                **{name: measurement.get_option(key) or None for name, key in _SETTINGS.items()},
                "config_file": measurement.config.config_file or False,
                "data_file": os.path.join(self._folder.name, "coverage"),
                "data_suffix": True,
                "by_test": by_test,
            }

    def gather(self) -> None:
        """Add the children's data to this process's. Call it once they have ended."""
        if measurement := self._measurement:
            with self._folder as folder:
                for name in os.listdir(folder):
                    if not name.endswith("-journal"):
                        data = sys.modules["coverage"].CoverageData(os.path.join(folder, name))
                        data.read()
                        measurement.get_data().update(data)
            self._measurement = None


class ChildCoverage:
    def __init__(self, arguments: dict[str, Any] | None) -> None:
        self._measurement: Any = None
        self._due, self._by_test = 0.0, False
        if arguments:
            arguments = dict(arguments)
            self._by_test = arguments.pop("by_test")
            self._measurement = __import__("coverage").Coverage(**arguments)
            quiet = ["no-data-collected", "module-not-imported", "module-not-measured"]
            self._measurement.set_option("run:disable_warnings", quiet)
            self._measurement.start()

    def begin(self, test_id: str) -> None:
        if self._by_test and self._measurement:
            self._measurement.switch_context(f"{test_id}|run")

    def save(self) -> None:
        if self._measurement:
            started = monotonic()
            self._measurement.save()
            self._due = monotonic() + 4 * (monotonic() - started)

    def save_if_due(self) -> None:
        """A crash loses what was not saved. Saving takes at most a fifth of the time."""
        if monotonic() >= self._due:
            self.save()
