"""The order of a dead job's events.

Each file in data/jobs is a model-written job. After its header come its logs, in which each line
starts with the role that it must get, or `-` if it is no event.
"""

import tempfile
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpurepro._logs import reading
from gpurepro._logs.files import read_logs
from gpurepro._logs.sightings import LIMIT
from gpurepro._tools.explain import findings_json, timeline_json

DATA = Path(__file__).parent / "data"
JOBS = sorted((DATA / "jobs").iterdir())
LINES = [
    row.split("\t")[1]
    for name in ("lines.tsv", "wordings.tsv")
    for row in (DATA / name).read_text().splitlines()
    if row[0] != "#"
]
OOM = "CUDA out of memory"
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def account_of(logs):
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in logs.items():
            Path(folder, name).write_text("".join(f"{line}\n" for line in lines))
        return read_logs([f"{folder}/{name}" for name in logs])


@pytest.mark.parametrize("step", [1, -1], ids=["given", "reversed"])
@pytest.mark.parametrize("path", JOBS, ids=lambda path: path.stem)
def test_each_event_of_a_job_has_its_role(path, step):
    header, *parts = path.read_text().split("--- ")
    label = dict(line.split(": ") for line in header.splitlines())
    logs = {
        p.split("\n")[0]: [row.split("\t") for row in p.splitlines()[1:]] for p in parts[::step]
    }
    account = account_of({name: [line for _, line in rows] for name, rows in logs.items()})
    timeline = timeline_json(account)

    assert {(Path(e["log"]).name, e["line"]): e["role"] for e in timeline["events"]} == {
        (name, number): role
        for name, rows in logs.items()
        for number, (role, _) in enumerate(rows, 1)
        if role != "-"
    }
    assert str(timeline["first_rank"]).lower() == label["first_rank"]
    assert [caveat["about"] for caveat in timeline["clocks"]] == label["clocks"].split()
    first = findings_json(account, with_log=True)[0]
    assert (first["log"], first["line"]) == (timeline["cause"]["log"], timeline["cause"]["line"])


FORMS = ["{:%F %T}", "E{:%m%d %T}.0 1 a.cc:1]", "[{:%a %b %e %T %Y}]", "{:%b %e %T} node1"]
starts = st.datetimes(datetime(2020, 1, 1), datetime(2030, 1, 1)) | st.sampled_from(
    [datetime(2025, 12, 31, 23, 58), datetime(2024, 2, 29, 23, 58)]
)
delays = st.lists(st.integers(0, 50), min_size=2, max_size=6, unique=True)


@seeded
@given(starts, delays, st.data())
def test_the_earliest_rank_is_the_cause_whatever_its_stamps_look_like(start, delays, data):
    zoned = data.draw(st.booleans())
    logs = {}
    for rank, delay in enumerate(delays):
        at = start + timedelta(seconds=5 * delay)
        if zoned:
            zone = timezone(timedelta(hours=data.draw(st.integers(-11, 12))))
            stamp = at.replace(tzinfo=UTC).astimezone(zone).isoformat()
        else:
            stamp = data.draw(st.sampled_from(FORMS)).format(at)
        logs[f"rank{rank}.log"] = [f"{stamp} {OOM}"]
    account = account_of(logs)
    expected = sorted(range(len(delays)), key=delays.__getitem__)
    assert [event.rank for event in account.events] == expected
    assert account.cause.rank == expected[0]


stamps = st.sampled_from(
    ["", "[{:%T}]", "[  {:%H%M%S}.000000]", "{:%FT%TZ}", "{:%m/%d/%Y %T}", *FORMS]
)
stamped = st.builds(
    lambda form, at, line: f"{form.format(at)} {line}", stamps, starts, st.sampled_from(LINES)
)


@settings(seeded, max_examples=120)
@given(st.lists(st.lists(stamped, max_size=6), min_size=1, max_size=3))
def test_any_logs_have_one_cause_on_which_both_views_agree(logs):
    account = account_of({f"{n}.log": lines for n, lines in enumerate(logs)})
    roles = [event["role"] for event in timeline_json(account)["events"]]
    assert roles.count("cause") == any(event.nature != "survived" for event in account.events)
    if found := findings_json(account, with_log=True):
        assert (found[0]["log"], found[0]["line"]) == (account.cause.log, account.cause.line)
    assert not any(e.kind.sticky and e.nature == "survived" for e in account.events)


@pytest.mark.parametrize("error", [OOM, "Cuda failure: 2"])
def test_a_flood_of_survived_errors_does_not_hide_the_last_one(error, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK", 20_000)
    flood = [f"2026-01-01 01:00:00 [rank0]: {error}, retrying"] * (2 * LIMIT)
    account = account_of({"log": [*flood, f"2026-01-01 07:00:00 [rank3]: {error}"]})
    (found,) = findings_json(account, with_log=False)
    assert (found["line"], found["rank"], found["count"]) == (2 * LIMIT + 1, 3, 2 * LIMIT + 1)
    assert account.crowded


def test_the_stamps_around_a_line_are_found_across_the_end_of_a_chunk(monkeypatch):
    lines = [
        "2026-01-01 01:00:00 step",
        *["." * 30] * 5,
        OOM,
        *["." * 30] * 5,
        "2026-01-01 02:00:00",
    ]
    for size in range(250, 500, 25):
        monkeypatch.setattr(reading, "CHUNK", size)
        (event,) = account_of({"log": ["." * 300, *lines]}).events
        assert [stamp.seconds for stamp in event.between] == [3600, 7200]
