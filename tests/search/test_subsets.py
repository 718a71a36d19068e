"""Shrinking a set and moving a position, against predicates that lie."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from gpurepro._search.shrink import OutOfTime
from gpurepro._search.subsets import fewest, last


class Runner:
    def __init__(self, truth, seed=0, misses=0.0, flukes=0.0, limit=10**6):
        self.truth, self.random, self.misses, self.flukes = truth, Random(seed), misses, flukes
        self.calls, self.limit = 0, limit

    def __call__(self, candidate):
        if self.calls == self.limit:
            raise OutOfTime
        self.calls += 1
        chance = 1 - self.misses if self.truth(candidate) else self.flukes
        return self.random.random() < chance


@st.composite
def problems(draw):
    items = range(draw(st.integers(1, 200)))
    return items, draw(st.sets(st.sampled_from(items), min_size=1, max_size=3))


@given(problems())
def test_it_finds_exactly_what_is_needed(problem):
    items, needed = problem
    assert fewest(items, Runner(needed.issubset)) == (sorted(needed), True)


@given(problems())
def test_of_several_that_each_suffice_the_first_is_found_in_few_trials(problem):
    items, enough = problem
    runner = Runner(enough.intersection)
    assert fewest(items, runner).items == [min(enough)]
    assert runner.calls <= 2 * len(items).bit_length() + 1


@given(problems(), st.integers(0, 12))
def test_out_of_time_it_gives_a_set_that_fails(problem, limit):
    items, needed = problem
    found, is_settled = fewest(items, Runner(needed.issubset, limit=limit))
    assert needed <= set(found) and (not is_settled or needed == set(found))


def test_it_is_nearly_always_right_with_a_runner_that_lies():
    right = 0
    for seed in range(200):
        needed = set(Random(-seed).sample(range(40), 1 + seed % 2))
        runner = Runner(needed.issubset, seed, misses=0.1, flukes=0.02)
        right += set(fewest(range(40), runner).items) == needed
    assert right >= 190


@given(st.integers(0, 50), st.integers(0, 500), st.integers(0, 500))
def test_the_last_position_that_fails(first, ahead, beyond):
    runner = Runner(lambda position: position <= first + ahead)
    assert last(range(first, first + ahead + 1 + beyond), runner) == first + ahead
    assert runner.calls <= 3 * (ahead + 1).bit_length()


def test_a_miss_seldom_stops_it_short():
    runners = (Runner(lambda position: position <= 11, seed, misses=0.1) for seed in range(200))
    assert sum(last(range(30), runner) == 11 for runner in runners) >= 185
