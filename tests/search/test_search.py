import itertools
import random

from gpurepro._search.shrink import CannotRun, Counts, OutOfTime, confirm, minimise, trials_to_see

FAULT, CRASH = "cuda_error:cuda:cudaErrorIllegalAddress", "crash:SIGSEGV"
LAYOUTS = sorted(itertools.product((1, 2), (1, 2, 3, 4), (1, 2)), key=lambda c: (c[1] * c[2], c))


def runner(seed, rates, crashes=0.0, budget=100_000):
    chance, spent = random.Random(seed), itertools.count(1)

    def attempt(layout):
        if next(spent) > budget:
            raise OutOfTime
        if chance.random() < crashes:
            return CRASH
        return FAULT if chance.random() < rates.get(layout, 0) else None

    return attempt


def search(attempt):
    known = Counts()
    # Both faults weigh the same, so only their counts can tell them apart.
    signature = confirm(lambda: attempt(LAYOUTS[-1]), known, lambda signature: 1)
    return signature, minimise(LAYOUTS, known, signature, attempt)


def test_right_in_95_of_100_runs_with_a_rare_fault_scattered_layouts_and_unrelated_crashes():
    right = 0
    for seed in range(100):
        failing = [*random.Random(-seed - 1).sample(LAYOUTS[:-1], 4), LAYOUTS[-1]]
        attempt = runner(seed, dict.fromkeys(failing, 0.1), crashes=0.05)
        known = Counts()
        signature = confirm(lambda: attempt(LAYOUTS[-1]), known, lambda s: 1 + (s == FAULT))  # noqa: B023
        found = minimise(LAYOUTS, known, signature, attempt)
        right += (signature, found.smallest) == (FAULT, min(failing, key=LAYOUTS.index))
    assert right >= 95


def test_the_commoner_of_two_like_faults_is_chased():
    chosen = [search(runner(seed, {LAYOUTS[-1]: 0.3}, crashes=0.05))[0] for seed in range(30)]
    assert set(chosen) == {FAULT}


def test_a_certain_fault_needs_few_trials_and_a_rare_one_many():
    assert trials_to_see(5, 5) == 5
    assert 80 < trials_to_see(5, 50) < 110


def test_a_fault_that_grows_rarer_raises_the_trials_for_smaller_layouts():
    _, found = search(runner(3, {LAYOUTS[-1]: 1, LAYOUTS[5]: 0.4}))
    assert found.smallest == LAYOUTS[5]
    assert found.needed > 5
    assert found.counts[LAYOUTS[0]].trials == found.needed
    assert not found.unsettled


def test_out_of_time_keeps_the_best_so_far_and_names_what_is_unsettled():
    _, found = search(runner(0, {LAYOUTS[-1]: 1, LAYOUTS[2]: 1}, budget=10))
    assert (found.smallest, found.unsettled) == (LAYOUTS[2], LAYOUTS[:2])


def test_a_layout_that_cannot_run_is_not_called_clean():
    def attempt(layout):
        if layout == LAYOUTS[0]:
            raise CannotRun("skipped")
        return FAULT

    _, found = search(attempt)
    assert (found.smallest, found.unsettled) == (LAYOUTS[1], [LAYOUTS[0]])
    assert found.counts[LAYOUTS[0]].cannot_run == "skipped"


def test_a_fault_that_never_shows_is_not_confirmed():
    counts, attempt = Counts(), runner(0, {}, budget=40)
    assert confirm(lambda: attempt(LAYOUTS[0]), counts, lambda signature: 1) is None
    assert counts.trials == 40
