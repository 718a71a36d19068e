"""matrix.md"""

from collections.abc import Iterable, Sequence

from gpurepro._reports import attention, changes, failures
from gpurepro._reports.matrix import grid, totals
from gpurepro._reports.text import fenced, markdown
from gpurepro._results.changes import Comparison
from gpurepro._results.environments import gpus
from gpurepro._results.run import CellResult, Run, by_case, when

_MAX_CHANGES = 200  # of each kind


def parts(run: Run, results: Sequence[CellResult], comparison: Comparison | None) -> list[str]:
    """Paragraphs, the most urgent first, so that a summary can stop after any of them."""
    status = attention.status(results, comparison)
    found = ["# gpurepro run", f"**{markdown(status.text)}**", markdown(describe(run))]
    found += map(markdown, [totals(results), *attention.notices(run, results)])
    if comparison:
        found += comparison_parts(comparison)
    if groups := failures.grouped(results):
        found.append("## Needs attention")
    for group in groups:
        found += [f"### {markdown(failures.title(group))}", fenced(failures.account(group[0]))]
    for name, cells in by_case(results).items():
        found += [f"## {markdown(name)}", table(*grid(cells))]
        found += [f"Skipped: {markdown(why)}" for why in failures.skip_reasons(cells)]
        found += [f"Note: {markdown(note)}" for note in failures.other_notes(cells)]
    return found


def comparison_parts(comparison: Comparison) -> list[str]:
    found = ["## Since the baseline", markdown(changes.overview(comparison))]
    for title, group in changes.sections(comparison):
        rows = [(each.id, changes.machine(each), each.detail) for each in group[:_MAX_CHANGES]]
        found += [f"### {title}", table(["cell", "machine", "change"], rows)]
        if more := len(group[_MAX_CHANGES:]):
            found.append(f"And {more} more.")
    for title, items in changes.surroundings(comparison):
        found += [f"### {markdown(title)}", fenced("\n".join(items))]
    return found


def joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(paragraphs) + "\n"


def describe(run: Run) -> str:
    alike: dict[str, list[str]] = {}
    for name, environment in run.machines.items():
        driver = f", driver {environment['driver']}" if environment.get("driver") else ""
        alike.setdefault(gpus(environment) + driver, []).append(name)
    machines = "; ".join(f"{', '.join(names)}: {kind}" for kind, names in alike.items())
    shard = run.about.get("settings", {}).get("shard")
    part = f" Shard {shard[0]}/{shard[1]}." if shard and not run.about.get("merged") else ""
    return f"Started {when(run.started)} on {machines}.{part}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(markdown, heading), ["---"] * len(heading), *(map(markdown, r) for r in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
