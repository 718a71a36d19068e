"""Properties of the pure model."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from gpurepro import CudaError
from gpurepro._model.expected import Expectation, Pattern
from gpurepro._model.leaks import leaked_per_repeat
from gpurepro._model.matrix import labels
from gpurepro._model.observed import Fault, RankState, Trial
from gpurepro._model.rates import interval, trials_to_rule_out
from gpurepro._model.verdict import exit_status, judge, tally
from gpurepro._results.records import recorded_trial, trial_record

CLEAN, SKIP, ERROR = Trial(), Trial(skipped="no"), Trial(error="broke")
WANTED = Trial(Fault("cuda_error", library="cuda", code=700))
OTHERS = [Trial(Fault("cuda_error", library="cublas", code=700)), Trial(Fault("hang"))]
PATTERNS = CudaError(700)._patterns
MIB = 1 << 20

histories = st.lists(
    st.sampled_from([CLEAN, CLEAN, WANTED, WANTED, SKIP, ERROR, *OTHERS]), max_size=4
)
expectations = st.builds(
    Expectation,
    st.sampled_from([(), PATTERNS]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, "cupy 99"]),
)


@given(expectations, st.integers(1, 4), histories)
def test_green_needs_every_trial_and_no_surprise(expected, planned, trials):
    verdict = judge(tally(expected, planned, trials)).verdict
    if verdict == "pass":
        assert set(trials) == {CLEAN} and len(trials) >= planned
        assert not expected.patterns or expected.unaffected
    if verdict == "reproduced":
        assert expected.patterns and WANTED in trials and len(trials) >= planned
        lenient = expected.intermittent or expected.unaffected
        assert set(trials) <= ({WANTED, CLEAN} if lenient else {WANTED})


@given(expectations, st.integers(1, 4), histories, st.sampled_from(OTHERS), st.randoms())
def test_an_unexpected_fault_is_red_whatever_else_happens(expected, planned, trials, other, random):
    trials = [*trials, other]
    random.shuffle(trials)
    verdict = judge(tally(expected, planned, trials)).verdict
    assert verdict == ("error" if ERROR in trials else "fail")
    assert exit_status([verdict, "pass"]) != 0


IDLE = [Trial(no_evidence="nothing was delayed"), Trial(is_control=True)]


@given(expectations, st.booleans(), st.lists(st.sampled_from([CLEAN, WANTED, *IDLE]), max_size=5))
def test_a_trial_that_is_no_evidence_is_never_counted_as_clean(expected, provoked, trials):
    seen = tally(replace(expected, provoked=provoked), 2, trials)
    assert seen.trials == trials.count(CLEAN) + trials.count(WANTED)
    if judge(seen).verdict in ("pass", "reproduced"):
        assert seen.trials and len(trials) - trials.count(IDLE[1]) >= 2


@pytest.mark.parametrize("idle", IDLE)
def test_but_its_fault_counts(idle):
    trials = [replace(idle, fault=WANTED.fault), CLEAN]
    assert judge(tally(Expectation(), 1, trials)).verdict == "fail"


def test_a_cell_that_turned_out_to_need_more_trials_is_not_finished():
    trials = [Trial(is_control=True, raises_plan_to=3), CLEAN, CLEAN]
    assert judge(tally(Expectation(), 1, trials)).verdict == "not_run"


@given(expectations, histories)
def test_a_fix_is_proven_only_against_a_twin_that_fired(expected, trials):
    twin = tally(expected, 4, trials)
    ran = any(trial.counts for trial in trials)
    unproven = expected.patterns and not expected.unaffected and ran and WANTED not in trials
    verdict = judge(tally(Expectation(), 1, [CLEAN]), twin).verdict
    assert verdict == ("inconclusive" if unproven else "pass")


def test_a_fault_that_never_showed_reports_its_bound():
    judgement = judge(tally(Expectation(PATTERNS, intermittent=True), 6, [CLEAN] * 6))
    assert judgement.verdict == "inconclusive" and "under 39.3%" in judgement.reason


def test_the_sanitizer_satisfies_any_fault_and_fails_a_clean_cell():
    trials = [Trial(Fault("sanitizer"))]
    assert judge(tally(Expectation(PATTERNS), 1, trials)).verdict == "reproduced"
    assert judge(tally(Expectation(), 1, trials)).verdict == "fail"


def test_a_pattern_can_name_the_rank():
    pattern = Pattern("hang", rank=1)
    assert [pattern.accepts(Fault("hang", rank=rank)) for rank in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        (["pass", "reproduced", "inconclusive", "skipped"], 0),
        (["pass", "not_reproduced"], 1),
        (["fail", "not_run"], 3),
        (["skipped"], 3),
        ([], 3),
    ],
)
def test_exit_status(verdicts, status):
    assert exit_status(verdicts) == status


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_intervals_agree_with_scipy(counts):
    test = binomtest(*counts, alternative="two-sided" if counts[0] else "less")
    assert interval(*counts) == pytest.approx(tuple(test.proportion_ci()), abs=1e-9)


@given(st.floats(0.0001, 0.5))
def test_ruling_out_takes_just_enough_trials(rate):
    needed = trials_to_rule_out(rate)
    assert interval(0, needed)[1] <= rate * (1 + 1e-9) and interval(0, needed - 1)[1] > rate


@pytest.mark.parametrize(
    ("mebibytes", "leak"),
    [
        ([0, 64, 128, 192], 64 * MIB),
        ([0, 2, 2, 4, 4, 6, 6], MIB),  # in pages of two
        ([0, 0, 500, 500, 500], None),  # something loaded late
        ([0, 64, 0, 64, 128, 64], None),
        ([9, 9, 9], None),
    ],
)
def test_only_steady_growth_is_a_leak(mebibytes, leak):
    assert leaked_per_repeat([each * MIB for each in mebibytes], MIB) == leak


@given(st.lists(st.text() | st.integers() | st.floats(), unique_by=repr, max_size=6))
def test_labels_are_distinct_and_usable_with_k(values):
    names = labels(values)
    assert len(set(names)) == len(values)
    assert all(re.fullmatch(r"[\w.+-]+", name, re.ASCII) for name in names)


@given(st.text(st.characters(codec="utf-8")), st.integers(0, 3) | st.none())
def test_a_trial_survives_the_journal(text, rank):
    fault = Fault("exception", text, error=text, rank=rank, details=text, types=(text,))
    trial = Trial(fault, (fault,), ranks=(RankState("failed", text),), xids=(31,), fresh=False)
    assert recorded_trial(json.loads(json.dumps(trial_record("id", 0, trial)))) == trial


STICKY = Fault("cuda_error", library="cuda", error="cudaErrorIllegalAddress", code=700, process=0)


@pytest.mark.parametrize(
    ("later", "excused"),
    [
        (Fault("cuda_error", library="cuda", code=700, process=1), True),
        (Fault("cuda_error", library="cublas", code=13, process=0), True),
        (Fault("crash", error="SIGABRT", process=0), True),
        (Fault("cuda_error", library="nccl", error="ncclRemoteError", code=6, process=1), True),
        (Fault("exception", "Connection closed by peer", error="RuntimeError", process=1), True),
        (Fault("cuda_error", library="cuda", code=710, process=1), False),
        (Fault("crash", error="SIGABRT", process=1), False),
        (Fault("crash", error="SIGSEGV", process=0), False),
        (Fault("wrong_result", "no EOFError was raised", process=1), False),
    ],
)
def test_a_known_bug_excuses_only_itself_and_its_echoes(later, excused):
    seen = tally(Expectation(PATTERNS, known=True), 1, [Trial(STICKY, (later,))])
    assert judge(seen).verdict == ("reproduced" if excused else "fail")
    assert seen.fault == (STICKY if excused else later)
