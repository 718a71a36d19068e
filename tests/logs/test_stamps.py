from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpurepro._logs.stamps import stamp_of

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
times = st.datetimes(datetime(2002, 1, 1), datetime(2060, 1, 1))
WITH_YEAR = [
    "{:%Y-%m-%d %H:%M:%S,%f} INFO",
    "[{:%Y/%m/%d %H:%M:%S}]",
    "  time      : {:%Y-%m-%d_%H:%M:%S}",
    "[{:%a %b %e %H:%M:%S %Y}] NVRM:",
    "I{:%Y%m%d %H:%M:%S.%f} 12 a.cc:1]",
    "slurmstepd: error: *** JOB 1 ON n1 CANCELLED AT {:%Y-%m-%dT%H:%M:%S} ***",
]
WITHOUT_YEAR = [
    "{:%b %e %H:%M:%S} node1 kernel: [  12.345678]",
    "E{:%m%d %H:%M:%S.%f} 12 a.cc:1]",
    "[rank3]:[E{:%-m%d %H:%M:%S.%f}123 a.cpp:1]",
    "(Worker_TP0 pid=1) ERROR {:%m-%d %H:%M:%S} [a.py:1]",
]


def seconds(at):
    return at.hour * 3600 + at.minute * 60 + at.second


@pytest.mark.parametrize("form", WITH_YEAR + WITHOUT_YEAR)
@settings(seeded, max_examples=25)
@given(times, st.text())
def test_a_stamp_gives_what_it_says_and_no_more(form, at, rest):
    stamp = stamp_of(f"{form.format(at)} said: {rest}")
    year = at.year if form in WITH_YEAR else None
    assert (stamp.clock, stamp.year, stamp.month, stamp.day) == ("date", year, at.month, at.day)
    assert (int(stamp.seconds), stamp.offset) == (seconds(at), None)


@seeded
@given(times, st.integers(-24, 28), st.sampled_from(["{:%FT%T%z}", "{:%F %T %z}", "iso"]))
def test_a_zone_is_kept(at, halves, form):
    at = at.replace(tzinfo=timezone(timedelta(minutes=30 * halves)))
    stamp = stamp_of(at.isoformat() if form == "iso" else form.format(at))
    assert (stamp.offset, int(stamp.seconds)) == (halves * 1800, seconds(at))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("[   21.238204] NVRM: Xid", ("boot", 0, 0, 21)),
        ("[10:00:01] src/a.cc:1: failed", ("time", 0, 0, 36001)),
        ("[01/02/2025-00:00:01] [TRT]", ("either", 1, 2, 1)),
        ("[25/02/2025-00:00:01]", ("date", 2, 25, 1)),
        ("E0000 00:00:1738697930.202924 7665 cuda_dnn.cc:522]", ("date", 2, 4, 70730)),
        ('{"log":"E0101 10:00:00 x","time":"2025-03-04T00:00:05.1Z"}', ("date", 3, 4, 5)),
        ("2025-03-04T00:00:05Z E0101 10:00:00.1 a.cc:1]", ("date", 3, 4, 5)),
        ("10%| 1/10 [01:02:03<09:00:00, 1it/s]", None),
        ("step 5 eta: 01:02:03", None),
        ("node1:101:135 [0] NCCL INFO", None),
        ("NVRM: Xid (PCI:0000:01:00): 79", None),
        ('File "/runs/2025-01-01T10:00:00/a.py"', None),
        ("2025-02-30 10:00:00", None),
    ],
)
def test_other_clocks_and_what_only_looks_like_one(line, expected):
    stamp = stamp_of(line)
    assert (stamp and (stamp.clock, stamp.month, stamp.day, int(stamp.seconds))) == expected


@settings(seeded, max_examples=200)
@given(st.lists(st.sampled_from([*"0129:-/ .TZE[]+", "2025", "10:00:00", "Feb", "29", "٣"])))
def test_noise_never_breaks_the_parser(parts):
    stamp = stamp_of("".join(parts))
    assert stamp is None or stamp.text in "".join(parts)
