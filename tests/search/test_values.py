import itertools
import random
from collections import Counter
from functools import partial

from gpurepro._search.shrink import CannotRun, Counts, OutOfTime
from gpurepro._search.values import survey

FAULT = "cuda_error:cuda:cudaErrorIllegalAddress"


def surveyed(rates, start, seed=0, is_ordered=True, budget=100_000):
    """A rate of None is a value that cannot run. Also gives the number of trials."""
    chance, spent = random.Random(seed), itertools.count(1)

    def attempt(rate):
        if next(spent) > budget:
            raise OutOfTime
        if rate is None:
            raise CannotRun("not here")
        return FAULT if chance.random() < rate else None

    known = Counts(Counter({FAULT: 5, None: round(5 / rates[start]) - 5}))
    attempts = [partial(attempt, rate) for rate in rates]
    return survey(attempts, start, is_ordered, known, FAULT), next(spent) - 1


def test_a_certain_threshold_is_found_exactly_in_few_trials():
    chance = random.Random(1)
    for _ in range(200):
        size = chance.choice([2, 3, 8, 9, 10, 64, 1000])
        least = chance.randrange(size)
        start = chance.randrange(least, size)
        found, trials = surveyed([0] * least + [1] * (size - least), start)
        assert (found.least, found.unsettled(FAULT)) == (least, [])
        assert bool(found.clean(FAULT)) == bool(least)
        assert trials < 200


def test_a_threshold_of_a_fault_in_one_trial_of_five_is_right_in_95_of_100():
    right = 0
    for seed in range(100):
        least = random.Random(-seed - 1).randrange(64)
        right += surveyed([0] * least + [0.2] * (64 - least), 63, seed)[0].least == least
    assert right >= 95


def test_an_axis_that_makes_no_difference_to_a_rare_fault_is_seldom_blamed():
    assert sum(not surveyed([0.2] * 20, 19, seed)[0].clean(FAULT) for seed in range(100)) >= 95


def test_a_short_axis_need_not_be_monotonic():
    found, _ = surveyed([0, 1, 0, 0, 1, 0], 4)
    assert (found.least, found.clean(FAULT)) == (1, [0, 2, 3, 5])


def test_values_with_no_order_are_tried_but_not_preferred():
    found, _ = surveyed([1, 0, 1], 2, is_ordered=False)
    assert (found.least, found.clean(FAULT)) == (2, [1])


def test_a_value_that_could_not_run_or_had_no_time_is_never_cleared():
    assert surveyed([None, 0, 1], 2)[0].unsettled(FAULT) == [0]
    for budget in range(10):
        found, _ = surveyed([0, 0, 1], 2, budget=budget)
        assert found.least == 2 and found.unsettled(FAULT)
