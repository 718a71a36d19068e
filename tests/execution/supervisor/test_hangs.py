"""What a hang over several ranks says, from stacks and from flight records."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._execution.frames import main_thread
from gpurepro._execution.supervisor.collectives import account
from gpurepro._execution.supervisor.hangs import grouped, spell_ranks

WORLD = {"0": [0, 1, 2]}


def record(*calls, groups=WORLD, dropped=0):
    """A call is its group, number and name, and ends in "..." if it has not finished."""
    entries = []
    for index, call in enumerate(calls):
        group, number, name, *size = call.removesuffix("...").split()
        entries.append(
            {
                "record_id": dropped + index,
                "process_group": [group, ""],
                "collective_seq_id": int(number),
                "profiling_name": f"nccl:{name}",
                "input_sizes": [list(map(int, size))],
                "is_p2p": name == "recv",
                "retired": not call.endswith("..."),
                "state": "scheduled",
            }
        )
    return {"groups": groups, "entries": entries}


DONE, OPEN = "0 1 barrier", "0 2 all_reduce..."
WAITING = record(DONE, OPEN)
ENTERED = "; at collective 2, ranks 0 and 1 entered nccl:all_reduce"
CHAIN = {"a": [0, 1], "b": [1, 2]}


@pytest.mark.parametrize(
    ("records", "text", "rank"),
    [
        ([WAITING, WAITING, record(DONE)], f"{ENTERED}, rank 2 never came", 2),
        ([WAITING, WAITING, record()], f"{ENTERED}, rank 2 never came", 2),
        ([WAITING, WAITING, record(DONE, "0 2 recv...")], f"{ENTERED}, rank 2 never came", 2),
        ([WAITING, WAITING, None], f"{ENTERED}, rank 2 left no record", None),
        (
            [WAITING, WAITING, record("0 0 recv", dropped=2000)],
            f"{ENTERED}, rank 2 left no record",
            None,
        ),
        (
            [WAITING, WAITING, record(DONE, "0 2 broadcast...")],
            f"{ENTERED}, rank 2 entered nccl:broadcast",
            None,
        ),
        (
            [
                record("0 2 all_reduce 4..."),
                record("0 2 all_reduce 4..."),
                record("0 2 all_reduce 5..."),
            ],
            f"{ENTERED} of [4], rank 2 entered nccl:all_reduce of [5]",
            None,
        ),
        (
            [record(DONE, OPEN, "0 3 barrier..."), WAITING, record(DONE)],
            f"{ENTERED}, rank 2 never came",
            2,
        ),
        (
            [
                record("a 1 barrier...", groups=CHAIN),
                record("b 1 barrier...", groups=CHAIN),
                record(),
            ],
            "; at collective 1 of group a, rank 0 entered nccl:barrier, rank 1 never came"
            "; at collective 1 of group b, rank 1 entered nccl:barrier, rank 2 never came",
            2,
        ),
        ([record(DONE)] * 3, "", None),
        ([WAITING, {"entries": [{"of": "a later PyTorch"}]}], "", None),
    ],
)
def test_flight_records_say_who_entered_and_who_never_came(records, text, rank):
    assert account(dict(enumerate(records))) == (text, rank)


@given(st.sets(st.integers(0, 20), min_size=1))
def test_spelled_ranks_are_exactly_those_given(ranks):
    spans = re.findall(r"(\d+)(?:-(\d+))?", spell_ranks(ranks))
    assert [n for a, b in spans for n in range(int(a), int(b or a) + 1)] == sorted(ranks)


def test_ranks_with_one_stack_are_shown_once_and_the_odd_one_first():
    stacks = dict.fromkeys(range(8), ("running", "here")) | {5: ("running", "there")}
    assert grouped(stacks | {0: ("finished", "")}, None) == [
        "rank 5 (running):\nthere",
        "ranks 1-4, 6 and 7 (running):\nhere",
        "rank 0 (finished)",
    ]


def test_the_main_thread_is_last_though_it_is_listed_twice():
    dump = """Thread 0x1 (most recent call first):
  <no Python frame>
Thread 0x2 (most recent call first):
  File "other.py", line 1 in run
Current thread 0x1 (most recent call first):
  File "main.py", line 2 in <module>"""
    assert [frame.path for frame in main_thread(dump)] == ["main.py"]


def test_a_case_blames_the_one_rank_that_runs_elsewhere(project):
    project.cases("""
        import time

        @case(gpus=[0], threads=[2], processes=[2], timeout=1)
        def test_it(rank):
            if rank.index == 2:
                time.sleep(601)
            time.sleep(600)
    """)
    project.run()
    fault = project.trials()[0]["fault"]
    assert (fault["rank"], fault["process"], fault["source"]) == (2, 1, "time.sleep(601)")
    assert re.findall("^rank.*", fault["details"], re.MULTILINE) == [
        "rank 2 (running):",
        "ranks 0, 1 and 3 (running):",
    ]
