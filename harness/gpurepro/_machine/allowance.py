"""The memory and cores that this process may use, which in a container or a Slurm job is less
than the machine has."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

_SELF = Path("/proc/self")


def free_memory(process: Path = _SELF) -> int:
    """In bytes, under the tightest limit."""
    groups = [left for group in _cgroups(process, "memory") for left in _memory_left(group)]
    return max(0, min([psutil.virtual_memory().available, *groups, *_slurm_memory()]))


def cores(process: Path = _SELF) -> int:
    quotas = map(_cpu_quota, _cgroups(process, "cpu"))
    return min(filter(None, (len(os.sched_getaffinity(0)), *quotas, _slurm("CPUS_ON_NODE"))))


def _cgroups(process: Path, controller: str) -> Iterator[Path]:
    """The folders of the process's cgroups, v1 and v2, and of their ancestors.

    Slurm and Kubernetes put the limit on an ancestor: the job or the pod.
    """
    paths = {}  # by type of file system
    for line in _read(process / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = Path(path)
    for line in _read(process / "mountinfo").splitlines():
        fields = line.split(" ")
        root, mount, kind, options = fields[3], Path(fields[4]), fields[-3], fields[-1]
        if kind in paths and (kind == "cgroup2" or controller in options.split(",")):
            # A container mounts only its own part of the tree, which begins at `root`.
            inside = paths[kind].is_relative_to(root)
            below = paths[kind].relative_to(root) if inside else Path()
            yield from (mount / folder for folder in (below, *below.parents))


def _memory_left(group: Path) -> Iterator[int]:
    lines = _read(group / "memory.stat").splitlines()
    stat = {name: int(value) for name, value in map(str.split, lines)}
    # Usage includes cached files, which the kernel drops when it needs the room.
    cached = sum(
        stat.get(f"total_{name}", stat.get(name, 0)) for name in ("active_file", "inactive_file")
    )
    usage = _number(group / "memory.current") or _number(group / "memory.usage_in_bytes") or 0
    limits = [_number(group / f"memory.{name}") for name in ("max", "high", "limit_in_bytes")]
    limits.append(stat.get("hierarchical_memory_limit"))  # v1, of ancestors that are not mounted
    return (limit - max(0, usage - cached) for limit in limits if limit is not None)


def _cpu_quota(group: Path) -> int | None:
    files = ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")  # the first is v2's, with both
    match " ".join(_read(group / name) for name in files).split():
        case [quota, period] if quota.isdecimal():  # no limit is "max" or -1
            return math.ceil(int(quota) / int(period))
    return None


def _slurm_memory() -> list[int]:
    """What the job asked for. A cluster without cgroups polls, and kills a job that exceeds it."""
    megabytes = (
        _slurm("MEM_PER_NODE"),
        _slurm("MEM_PER_CPU") * _slurm("CPUS_ON_NODE"),
        _slurm("MEM_PER_GPU") * _slurm("GPUS_ON_NODE"),
    )
    return [amount << 20 for amount in megabytes if amount]  # --mem=0 asks for all of it


def _slurm(name: str) -> int:
    value = os.environ.get(f"SLURM_{name}", "")
    return int(value) if value.isdecimal() else 0


def _number(file: Path) -> int | None:
    text = _read(file).strip()
    return int(text) if text.isdecimal() else None


def _read(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:  # each cgroup version and controller has only some of the files
        return ""
