import itertools
import sys
from types import SimpleNamespace

import pytest
from made_runs import make_run

from gpurepro._cli import main


@pytest.fixture
def made(tmp_path):
    """Makes runs, each a day after the last."""
    days = itertools.count(1)

    def make(cells, **about):
        day = next(days)
        return make_run(tmp_path / f"night{day}", cells, day, **about)

    return make


@pytest.fixture
def command(capsys, monkeypatch):
    """The commands that start no trial need no process of their own."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["gpurepro", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        output, errors = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, output=output, errors=errors)

    return call
