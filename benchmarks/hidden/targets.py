"""From measurements to the tables: what became of each program, and whether each target held."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hidden.measurements import OPINFO_SHARES, SHAKEN_TRIALS
from hidden.programs import ALLOCATOR_RACE, MEMORY_BUGS, RACES, Program
from hidden.runs import Figures

Results = dict[str, Figures]  # by each measurement's key
State = Literal["found", "missed", "shows by itself", "twin fails", "broken", "not measured"]
Status = Literal["held", "missed", "incomplete", "no evidence", "for comparison"]

FEWEST_HIDDEN = 10  # a share of fewer programs says little
MOST_HELD = 3  # a longer list of operations names none of them
REPLAYS = 10
# Fixed cells that give an instrument nothing to work on. docs/hidden-bugs.md says why.
NO_EVIDENCE = {
    "guard": ("percentile_of_nothing", "ipc_offset_lost"),
    "shake": ("percentile_of_nothing", "saved_exception_holds_arrays", "free_after_runtime_unload"),
}


@dataclass(frozen=True)
class Target:
    target: str
    result: str
    status: Status


def state_of(program: Program, instrumented: str, results: Results) -> State:
    """A program is found only if it hid when left alone, and its fixed twin stayed clean."""
    steps = [results.get(f"{program.name}/{step}") for step in ("alone", instrumented, "fixed")]
    alone, provoked, twin = steps
    if any(step and (step.get("broken") or step["others"]) for step in steps):
        return "broken"
    if twin and (twin["hits"] or twin["unprovoked"]):
        return "twin fails"
    if not (alone and provoked and twin):
        return "not measured"
    if alone["hits"] or provoked["unprovoked"]:
        return "shows by itself"
    return "found" if provoked["hits"] else "missed"


def triage_succeeded(triage: Figures) -> bool:
    named = triage["in_race"] and len(triage["held"]) <= MOST_HELD
    replays = triage["trials"] >= REPLAYS and 10 * triage["hits"] >= 9 * triage["trials"]
    return bool(named and replays and (triage["seconds"] < 60 or not triage["is_case"]))


class _Reader:
    """Reads the measurements of one target, and remembers what stands in the way of a verdict."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.lacking = 0
        self.on_gpu = True

    def get(self, key: str) -> Figures | None:
        figures = self.results.get(key)
        if not figures or figures.get("broken"):
            self.lacking += 1
            return None
        self.on_gpu &= figures["device"] in ("hardware", "shared")
        return figures

    def all(self, keys: Iterable[str]) -> list[Figures]:
        return [figures for key in keys if (figures := self.get(key))]

    def hidden(self, programs: Sequence[Program], instrumented: str) -> dict[Program, State]:
        states = {program: state_of(program, instrumented, self.results) for program in programs}
        for program, state in states.items():
            if state in ("broken", "twin fails", "not measured"):
                self.lacking += 1
            else:
                self.all(f"{program.name}/{step}" for step in ("alone", instrumented, "fixed"))
        return {each: state for each, state in states.items() if state in ("found", "missed")}

    def conclude(self, target: str, result: str, held: bool, refuted: bool = False) -> Target:
        """`refuted` is for a target that one bad result decides, whatever else is lacking."""
        if self.lacking:
            result = "; ".join(filter(None, [result, f"{self.lacking} broken or not measured"]))
        if not self.on_gpu:
            return Target(target, f"{result}; not on a GPU", "no evidence")
        if self.lacking and not refuted:
            return Target(target, result, "incomplete")
        return Target(target, result, "held" if held else "missed")


def targets(results: Results) -> list[Target]:
    shaken = f"90% of the hidden races fail within {SHAKEN_TRIALS} shaken trials"
    triage = "Triage names an operation, in under a minute for a case, and 9 of 10 replays fail"
    return [
        _found(results, RACES, "shaken", shaken),
        _twins(results, [*RACES, ALLOCATOR_RACE], "No fixed twin fails when shaken"),
        _torch_sanitizer(results),
        _triaged(results, RACES, f"{triage}, for 80% of them", FEWEST_HIDDEN),
        _triaged(results, [ALLOCATOR_RACE], "The same for `allocator_race` without its delay", 1),
        _found(results, MEMORY_BUGS, "guarded", "`--guard` finds 90% of the hidden memory bugs"),
        _twins(results, MEMORY_BUGS, "No fixed twin fails when guarded"),
        _opinfo(results),
        _step_cost(results, "guarded"),
        _step_cost(results, "shaken"),
        _step_cost(results, "dumped", 1.02, min),  # processes differ by more than that limit
        _against_memcheck(results),
        _launch(results),
        _catalogue(results, "shake"),
        _catalogue(results, "guard"),
    ]


def _found(results: Results, programs: Sequence[Program], step: str, target: str) -> Target:
    read = _Reader(results)
    hidden = read.hidden(programs, step)
    found = sum(state == "found" for state in hidden.values())
    held = len(hidden) >= FEWEST_HIDDEN and 10 * found >= 9 * len(hidden)
    return read.conclude(target, f"{found} of the {len(hidden)} that hid, of {len(programs)}", held)


def _twins(results: Results, programs: Sequence[Program], target: str) -> Target:
    read = _Reader(results)
    twins = read.all(f"{program.name}/fixed" for program in programs)
    failed = sum(bool(twin["hits"] or twin["unprovoked"] or twin["others"]) for twin in twins)
    result = f"{failed} of {len(twins)} failed, in {sum(each['trials'] for each in twins)} trials"
    return read.conclude(target, result, not failed, refuted=bool(failed))


def _torch_sanitizer(results: Results) -> Target:
    answers = [_sanitizer_cell(each, results) for each in RACES if each.uses_torch]
    counts = [f"{answers.count(each)} {each}" for each in dict.fromkeys(sorted(answers))]
    target = f"`TORCH_CUDA_SANITIZER` on the {len(answers)} races that use PyTorch"
    return Target(target, ", ".join(counts), "for comparison")


def _triaged(results: Results, programs: Sequence[Program], target: str, fewest: int) -> Target:
    read = _Reader(results)
    triages = read.all(f"{program.name}/triage" for program in read.hidden(programs, "shaken"))
    good = sum(map(triage_succeeded, triages))
    held = len(triages) >= fewest and 10 * good >= 8 * len(triages)
    return read.conclude(target, f"{good} of the {len(triages)} that hid", held)


def _opinfo(results: Results) -> Target:
    """An alarm is a fault, or an exception that the same operator did not raise unguarded."""
    read = _Reader(results)
    alarms: set[str] = set()
    samples = operators = 0
    for share in range(OPINFO_SHARES):
        plain, guarded = read.get(f"opinfo/plain{share}"), read.get(f"opinfo/guarded{share}")
        if not (plain and guarded):
            continue
        alarms |= {guarded["first_fault"]} - {None}
        raised = {name for trial in guarded["results"] for name in trial["raised"]}
        alarms |= raised - set(plain["results"][0]["raised"])
        samples += min((trial["samples"] for trial in guarded["results"]), default=0)
        operators += min((trial["operators"] for trial in guarded["results"]), default=0)
    result = f"{len(alarms)} in {samples:,} samples of {operators} operators"
    result = "; ".join([result, *sorted(alarms)[:5]])
    held = samples > 0 and not alarms
    return read.conclude("No alarm on PyTorch's OpInfo samples", result, held, bool(alarms))


def _step_cost(
    results: Results, step: str, limit: float = 2, of_trials: Callable[[list[float]], float] = max
) -> Target:
    read, target = _Reader(results), f"A training step costs at most {limit}x when {step}"
    plain, slowed = read.get("training/plain"), read.get(f"training/{step}")
    if not (plain and slowed):
        return read.conclude(target, "", False)
    base, ours = min(plain["results"]), of_trials(slowed["results"])
    result = f"{ours / base:.2f}x: {1e3 * ours:.1f} ms against {1e3 * base:.1f}"
    return read.conclude(target, result, ours <= limit * base)


def _against_memcheck(results: Results) -> Target:
    read, target = _Reader(results), "Guarded, it is 20x faster than memcheck with pools off"
    guarded, memcheck = read.get("training/guarded"), read.get("training/memcheck")
    if not (guarded and memcheck):
        return read.conclude(target, "", False)
    ours, theirs = max(guarded["results"]), min(memcheck["results"])
    result = f"{theirs / ours:.1f}x: {1e3 * ours:.1f} ms against {1e3 * theirs:,.0f}"
    return read.conclude(target, result, theirs >= 20 * ours)


def _launch(results: Results) -> Target:
    read, target = _Reader(results), "The library alone adds under 3% to a launch"
    if not (loaded := read.get("launch/loaded")):
        return read.conclude(target, "", False)
    base, ours = max(loaded["results"], key=lambda pair: pair[1] / pair[0])
    result = f"{ours / base - 1:+.1%}: {1e9 * ours:,.0f} ns against {1e9 * base:,.0f}"
    return read.conclude(target, result, ours < 1.03 * base)


def _catalogue(results: Results, instrument: str) -> Target:
    read, target = _Reader(results), f"The catalogue's fixed cells pass under `--{instrument}`"
    if not (run := read.get(f"catalogue/{instrument}")):
        return read.conclude(target, "", False)
    result = ", ".join(f"{count} {verdict}" for verdict, count in sorted(run["verdicts"].items()))
    are_explained = all(
        why.startswith("inconclusive: no trial was evidence")
        and any(f"::test_{name}[" in cell for name in NO_EVIDENCE[instrument])
        for cell, why in run["not_passed"].items()
    )
    return read.conclude(target, result, "pass" in run["verdicts"] and are_explained)


def _sanitizer_cell(program: Program, results: Results) -> str:
    if not program.uses_torch:
        return ""
    faulty, twin = (results.get(f"{program.name}/torch-sanitizer{end}") for end in ("", "-fixed"))
    if not (faulty and twin):
        return "not measured"
    if any(run.get("broken") or (run["others"] and not run["flagged"]) for run in (faulty, twin)):
        return "cannot run"
    if twin["flagged"]:
        return "flagged when fixed"
    return "found" if faulty["flagged"] else "missed"


def _hits_cell(figures: Figures | None) -> str:
    if not figures:
        return ""
    if figures.get("broken") or figures.get("others"):
        return "broken"
    more = f", and {count} unprovoked" if (count := figures.get("unprovoked")) else ""
    return f"{figures['hits']} of {figures['trials']}{more}"


def _triage_cell(triage: Figures | None) -> str:
    if not triage or triage.get("broken"):
        return _hits_cell(triage)
    if not triage["held"]:
        return f"named nothing, {triage['seconds']:.0f} s"
    places = ", ".join(place.rpartition("/")[2] for place in triage["held"][:MOST_HELD])
    named = f"{'named' if triage['in_race'] else 'wrongly named'} {places}"
    return f"{named}, {triage['seconds']:.0f} s, replay {_hits_cell(triage)}"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in [heading, ["---"] * len(heading), *rows]:
        yield "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |"
    yield ""


def markdown(results: Results) -> Iterator[str]:
    def row(program: Program, instrumented: str) -> list[str]:
        keys = (f"{program.name}/{step}" for step in ("alone", instrumented, "fixed"))
        cells = [_hits_cell(results.get(key)) for key in keys]
        return [program.name, program.library, *cells, state_of(program, instrumented, results)]

    races = [
        [*row(p, "shaken"), _sanitizer_cell(p, results), _triage_cell(results.get(key))]
        for p in [*RACES, ALLOCATOR_RACE]
        for key in [f"{p.name}/triage"]
    ]
    heading = ["race", "library", "alone", "shaken", "fixed", "result"]
    yield from _table([*heading, "PyTorch's sanitizer", "triage"], races)
    heading = ["memory bug", "library", "alone", "guarded", "fixed", "result"]
    yield from _table(heading, (row(program, "guarded") for program in MEMORY_BUGS))
    if problems := [[key, each] for key in results for each in _problems(results[key])]:
        yield from _table(["measurement", "problem"], problems)
    rows = ([each.target, each.result, each.status] for each in targets(results))
    yield from _table(["target", "result", "status"], rows)


def _problems(figures: Figures) -> list[str]:
    if figures.get("broken"):
        return [figures["broken"][:300]]
    cells = [f"{cell} {why[:200]}" for cell, why in figures.get("not_passed", {}).items()]
    return [] if figures.get("flagged") else [*figures.get("others", []), *cells]
