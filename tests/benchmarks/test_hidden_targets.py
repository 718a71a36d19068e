"""A target holds only on complete figures from a GPU."""

import pytest
from hidden.measurements import measurements, unfinished
from hidden.programs import MEMORY_BUGS, RACES
from hidden.runs import shows_a_bug
from hidden.targets import markdown, targets
from hypothesis import given
from hypothesis import strategies as st

RACE, BUG = RACES[0].name, MEMORY_BUGS[0].name
IPC = "test_it.py::test_ipc_offset_lost[fixed]"
SECONDS = {
    "plain": 0.02,
    "guarded": 0.039,
    "shaken": 0.03,
    "dumped": 0.0203,
    "memcheck": 1.0,
    "loaded": [0.02, 0.0205],
}


def good(measurement):
    step = measurement.step
    run = {"device": "hardware", "trials": 8, "hits": 0, "others": [], "first_fault": None}
    run["unprovoked"] = 0
    if measurement.part in ("training", "launch"):
        return run | {"results": [SECONDS[step]]}
    if measurement.part == "opinfo":
        return run | {"results": [{"operators": 5, "samples": 50, "raised": ["a: TypeError"]}]}
    if measurement.part == "catalogue":
        return {"device": "hardware", "verdicts": {"pass": 9, "skipped": 1}, "not_passed": {}}
    if measurement.part == "triage":
        named = {"is_case": True, "held": ["x.py:1"], "in_race": True, "seconds": 59}
        return {"device": "hardware", "hits": 9, "trials": 10} | named
    return run | {"hits": int(step in ("shaken", "guarded")), "flagged": step == "torch-sanitizer"}


GOOD = {each.key: good(each) for each in measurements()}
JUDGED = [key for key in GOOD if "torch-sanitizer" not in key]


def not_held(results):
    fine = ("held", "for comparison")
    return [(each.target, each.status) for each in targets(results) if each.status not in fine]


def changed(keys, **figures):
    return GOOD | {key: GOOD[key] | figures for key in keys}


def of_races(count, step):
    return [f"{each.name}/{step}" for each in RACES[:count]]


def test_good_figures_hold_every_target_and_none_holds_without_any():
    assert not_held(GOOD) == []
    assert {each.status for each in targets({})} == {"incomplete", "for comparison"}
    assert "not measured" in "\n".join(markdown({}))


@given(st.sampled_from(JUDGED), st.sampled_from(["absent", "broken", "emulated"]))
def test_every_measurement_is_needed_and_from_a_gpu(key, how):
    results = changed([key], device="emulated")
    if how == "absent":
        del results[key]
    elif how == "broken":
        results[key] = {"broken": "it does not compile"}
    wanted = "no evidence" if how == "emulated" else "incomplete"
    assert {status for _, status in not_held(results)} == {wanted}
    assert ("it does not compile" in "\n".join(markdown(results))) == (how == "broken")


@pytest.mark.parametrize(
    ("keys", "figures", "target"),
    [
        (of_races(1, "shaken"), {"hits": 0}, None),
        (of_races(2, "shaken"), {"hits": 0}, "hidden races"),
        (of_races(3, "alone"), {"hits": 1}, None),
        (of_races(len(RACES) - 9, "alone"), {"hits": 1}, "hidden races"),
        ([f"{RACE}/fixed"], {"hits": 1}, "twin fails when shaken"),
        ([f"{BUG}/fixed"], {"others": ["hang"]}, "twin fails when guarded"),
        (of_races(3, "triage"), {"in_race": False}, None),
        (of_races(4, "triage"), {"in_race": False}, "80%"),
        (of_races(4, "triage"), {"held": ["x.py:1"] * 4}, "80%"),
        (of_races(4, "triage"), {"seconds": 60}, "80%"),
        (of_races(4, "triage"), {"seconds": 60, "is_case": False}, None),
        (["allocator_race/triage"], {"hits": 8}, "allocator_race"),
        (["allocator_race/triage"], {"hits": 5, "trials": 5}, "allocator_race"),
        (["opinfo/guarded1"], {"first_fault": "sanitizer", "results": []}, "OpInfo"),
        (["opinfo/plain1"], {"results": [{"raised": []}]}, "OpInfo"),
        (["training/shaken"], {"results": [0.02, 0.041]}, "2x when shaken"),
        (["training/dumped"], {"results": [0.0205]}, "1.02x when dumped"),
        (["training/dumped"], {"results": [0.021, 0.0203]}, None),
        (["training/memcheck"], {"results": [0.7]}, "20x"),
        (["launch/loaded"], {"results": [[0.03, 0.03], [0.02, 0.0207]]}, "3%"),
        (["catalogue/guard"], {"not_passed": {"cell": "fail"}}, "under `--guard`"),
        (["catalogue/guard"], {"not_passed": {IPC: "inconclusive: no trial was evidence"}}, None),
        (["catalogue/guard"], {"not_passed": {IPC: "fail"}}, "under `--guard`"),
        (["catalogue/shake"], {"verdicts": {"skipped": 10}}, "under `--shake`"),
    ],
)
def test_each_target_is_missed_past_its_limit(keys, figures, target):
    results = not_held(changed(keys, **figures))
    if target is None:
        assert results == []
    else:
        assert [status for name, status in results if target in name] == ["missed"]


@pytest.mark.parametrize(
    ("step", "figures", "state"),
    [
        ("shaken", {"others": ["exception"]}, "broken"),
        ("fixed", {"hits": 8}, "twin fails"),
        ("fixed", {"unprovoked": 1}, "twin fails"),
        ("shaken", {"unprovoked": 1}, "shows by itself"),
    ],
)
def test_a_program_that_fails_for_another_reason_is_not_found(step, figures, state):
    results = changed([f"{RACE}/{step}"], **figures)
    row = next(line for line in markdown(results) if line.startswith(f"| {RACE} |"))
    assert row.split(" | ")[5] == state
    assert targets(results)[0].result.startswith(f"{len(RACES) - 1} of the {len(RACES) - 1} ")


def test_only_a_bugs_own_symptoms_count():
    assert shows_a_bug({"outcome": "crash", "details": "a.cu:3: wrong result"})
    assert shows_a_bug({"outcome": "cuda_error", "library": "cuda", "code": 700})
    assert not shows_a_bug({"outcome": "cuda_error", "library": "cuda", "code": 716})
    assert not any(shows_a_bug({"outcome": each}) for each in ("crash", "hang", "exception"))


def test_times_that_are_compared_come_from_one_call():
    def left(*lacking):
        saved = {key: figures for key, figures in GOOD.items() if key not in lacking}
        return {each.key for each in unfinished(list(measurements()), saved)}

    assert left(f"{RACE}/fixed") == {f"{RACE}/fixed"}
    assert left("training/guarded") == {key for key in GOOD if key.startswith("training/")}
