from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpurepro._logs.ranks import rank_of, rank_of_file

TABLE = (Path(__file__).parent / "data/ranks.tsv").read_text().splitlines()
ROWS = [row.split("\t") for row in TABLE if not row.startswith("#")]
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)
ranks = st.integers(0, 99_999)


@pytest.mark.parametrize(("expected", "line"), ROWS)
def test_a_line_has_its_rank(expected, line):
    assert rank_of(line) == (None if expected == "none" else int(expected))


@seeded
@given(ranks, ranks, st.sampled_from(["{}: ", "[default{}]:", "[1,{}]<stderr>:", "[{}] "]))
def test_pytorchs_global_rank_outranks_an_outer_launchers_and_a_groups(rank, other, outer):
    assert rank_of(f"{outer.format(other)}failed") == other
    assert rank_of(f"{outer.format(other)}[rank{rank}]:[Rank {other}] failed") == rank


@seeded
@given(st.text(st.characters(exclude_categories=["Nd"])), ranks)
def test_other_text_neither_invents_a_rank_nor_hides_one(text, rank):
    assert rank_of(text) is None
    assert rank_of(f"[rank{rank}]: {text}") == rank


@pytest.mark.parametrize(
    ("path", "rank"),
    [
        ("logs/rank3.log", 3),
        ("train_rank_12.txt.gz", 12),
        ("logs/none_ab/attempt_0/5/stderr.log", 5),
        ("out/1/rank.07/stderr", 7),
        ("slurm-123.out", None),
        ("node_rank1.log", None),
        ("crank2.log", None),
        ("lora_rank8/logs/train.log", None),
    ],
)
def test_a_file_may_be_named_for_its_rank(path, rank):
    assert rank_of_file(path) == rank
