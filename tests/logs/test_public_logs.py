"""`explain` on real logs. data/public/README.md describes the files."""

from pathlib import Path

import pytest

from gpurepro._logs.files import read_logs
from gpurepro._tools import explain

LOGS = sorted((Path(__file__).parent / "data/public").rglob("*.log"))


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_the_first_cause_and_its_rank(path, tmp_path, monkeypatch, request):
    header, _, text = path.read_text().partition("\n\n")
    labels = [line.split(": ", 1) for line in header.splitlines()]
    label = dict(labels)
    if "missed" in label:
        request.applymarker(pytest.mark.xfail(reason=label["missed"], strict=True))
    (tmp_path / "log").write_text(text)
    account = read_logs([str(tmp_path / "log")])

    found = explain.findings_json(account, with_log=False)
    cause = f"{found[0]['library']} {found[0]['code'] or '-'}" if found else "none"
    rank = account.cause and account.cause.rank
    assert (cause, "none" if rank is None else str(rank)) == (label["cause"], label["rank"])

    monkeypatch.setattr(explain, "cases_with", lambda signature: [])  # their names are no advice
    printed = " ".join(explain.findings_text(account).split())
    assert all(words in printed for key, words in labels if key == "says"), printed
    assert not any(words in printed for key, words in labels if key == "omits"), printed
