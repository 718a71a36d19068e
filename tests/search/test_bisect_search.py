import random
from collections import defaultdict

import pytest

from gpurepro._search.bisect import Answer, History, Search, leader, to_choose_fault
from gpurepro._search.shrink import Counts

FAULT, CRASH = "cuda_error:cuda:cudaErrorIllegalAddress", "crash:SIGSEGV"
STEPS = [str(number) for number in range(65)]
LINE = History.linear(STEPS)


def search(seed, rate_at, history=LINE, *, crashes=0.0, broken=(), other=(), budget=10**6, **more):
    """Gives the answer and the counts. `broken` steps do not build, and `other` ones crash."""
    chance, counts = random.Random(seed), defaultdict(Counts)

    def run(need):
        nonlocal budget
        seen = counts[need.step]
        if need.step in broken:
            seen.cannot_run = "it does not build"
            return
        for _ in range(min(need.trials, budget)):
            budget -= 1
            if need.step in other or chance.random() < crashes:
                seen.seen[CRASH] += 1
            else:
                seen.seen[FAULT if chance.random() < rate_at(need.step) else None] += 1
            if need.enough(seen):
                break

    while need := to_choose_fault(history.bad, counts[history.bad], lambda fault: True, 299):
        if not budget:
            return Answer("unfinished"), counts
        run(need)
    found = Search(history, counts, leader(counts[history.bad], lambda fault: True)[0], **more)
    while budget and (need := found.next()):
        run(need)
    return found.answer(), counts


def planted(seed):
    return random.Random(-seed - 1).randrange(1, 65)


def since(first, rate):
    return lambda step: rate * (int(step) >= first)


def is_right(answer, first):
    wanted = "found", [str(first)], [str(first - 1)]
    return (answer.outcome, answer.suspects, answer.last_good) == wanted


@pytest.mark.parametrize(("rate", "crashes"), [(1, 0), (0.5, 0), (0.2, 0), (0.05, 0), (0.2, 0.03)])
def test_right_at_least_95_times_in_100(rate, crashes):
    answers = [search(s, since(planted(s), rate), crashes=crashes)[0] for s in range(100)]
    assert sum(is_right(answer, planted(s)) for s, answer in enumerate(answers)) >= 95


def test_a_fault_that_began_rarer_than_it_ended():
    def rates(first):
        return lambda step: 0 if int(step) < first else 0.1 + 0.2 * (int(step) - first) / 64

    assert sum(is_right(search(s, rates(planted(s)))[0], planted(s)) for s in range(100)) >= 95


def test_a_certain_fault_takes_few_steps_and_trials():
    for first in range(1, 65):
        answer, counts = search(0, since(first, 1))
        assert is_right(answer, first)
        assert sum(bool(each.trials) for each in counts.values()) <= 8
        assert sum(each.trials for each in counts.values()) <= 45


def test_a_lowest_number_of_trials_holds_for_every_good_step():
    _, counts = search(0, since(20, 1), at_least=59)
    assert {each.trials for step, each in counts.items() if int(step) < 20} == {59}


@pytest.mark.parametrize("kind", ["broken", "other"])
def test_skipped_steps_give_the_exact_range(kind):
    for seed in range(100):
        first, chance = planted(seed), random.Random(seed)
        start = first - chance.randrange(6)
        skipped = {*range(start, start + chance.randrange(8)), *chance.sample(range(64), 10)}
        skipped &= set(range(1, 64))
        answer, _ = search(seed, since(first, 1), **{kind: set(map(str, skipped))})
        good = max(set(range(first)) - skipped)
        bad = min(set(range(first, 65)) - skipped)
        assert (answer.last_good, answer.suspects) == ([str(good)], STEPS[good + 1 : bad + 1])
        assert answer.outcome == ("found" if bad == good + 1 else "range")


@pytest.mark.parametrize("rate", [1, 0.2])
def test_a_budget_that_runs_out_gives_no_answer_rather_than_a_wrong_one(rate):
    for seed in range(10):
        whole, counts = search(seed, since(planted(seed), rate))
        spent = sum(each.trials for each in counts.values())
        for budget in {*random.Random(seed).sample(range(spent), 10), spent - 1}:
            answer, _ = search(seed, since(planted(seed), rate), budget=budget)
            assert (answer.outcome, answer.confidence) == ("unfinished", None)
        assert search(seed, since(planted(seed), rate), budget=spent)[0] == whole


def test_a_good_end_that_has_the_fault_stops_the_search():
    outcomes = [search(seed, lambda step: 0.2)[0].outcome for seed in range(100)]
    assert outcomes.count("good_end_fails") >= 98


@pytest.mark.parametrize("kind", ["broken", "other"])
def test_a_good_end_that_cannot_be_confirmed_stops_the_search(kind):
    assert search(0, since(9, 1), **{kind: {"0"}})[0] == Answer("end_cannot_run", end="0")


def test_a_fault_that_came_and_went_is_found_where_it_came():
    answer, _ = search(0, lambda step: int(step) in {*range(20, 40), *range(55, 65)})
    assert is_right(answer, 20) or is_right(answer, 55)


def test_the_planted_commit_is_found_among_branches_and_merges():
    for seed in range(100):
        chance, parents = random.Random(seed), {}
        for number in range(1, 40):
            parents[str(number)] = chance.sample(STEPS[:number], min(number, chance.choice([1, 2])))
        parents["40"] = sorted(parents.keys() - {p for each in parents.values() for p in each})
        first = chance.choice(list(parents))
        bad = {first}
        for step, its in parents.items():
            bad |= {step} if bad.intersection(its) else set()
        answer, _ = search(seed, bad.__contains__, History(parents, ["0"]))
        assert (answer.outcome, answer.suspects) == ("found", [first])
        assert set(answer.last_good) == set(parents[first])
