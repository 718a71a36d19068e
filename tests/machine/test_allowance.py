"""The default number of jobs inside a container or a Slurm job."""

import os
from types import SimpleNamespace

import psutil
import pytest

from gpurepro._execution.schedule.scheduler import default_jobs
from gpurepro._machine import allowance
from gpurepro._machine.gpus import Machine

GIB = 1 << 30
V1_UNLIMITED = 9223372036854771712


@pytest.fixture(autouse=True)
def large_host(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=500 * GIB))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    for name in [name for name in os.environ if name.startswith("SLURM_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def process_in(tmp_path):
    """Lays out /proc/self and a cgroup tree. `controllers` is empty for v2."""

    def lay_out(controllers, path, files, root="/"):
        kind = f"cgroup cgroup rw,{controllers}" if controllers else "cgroup2 cgroup2 rw"
        (tmp_path / "cgroup").write_text(f"3:pids:/other\n0:{controllers}:{path}\n")
        (tmp_path / "mountinfo").write_text(
            "20 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
            f"30 20 0:26 {root} {tmp_path}/fs rw shared:4 - {kind}\n"
        )
        for name, value in files.items():
            (tmp_path / "fs" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "fs" / name).write_text(f"{value}\n")
        return tmp_path

    return lay_out


@pytest.mark.parametrize(
    ("controllers", "path", "root", "files", "gigabytes"),
    [
        ("", "/", "/", {"memory.max": "max", "memory.current": GIB}, 500),
        ("", "/", "/", {"memory.max": 8 * GIB, "memory.current": GIB}, 7),
        ("", "/", "/", {"memory.max": 8 * GIB, "memory.high": 6 * GIB}, 6),
        ("", "/", "/", {"memory.high": GIB, "memory.current": 2 * GIB}, 0),
        (
            "",
            "/job/step:0",
            "/",
            {
                "job/memory.max": 16 * GIB,
                "job/memory.current": 15 * GIB,
                "job/memory.stat": f"anon 1\nactive_file {2 * GIB}\ninactive_file {3 * GIB}",
                "job/step:0/memory.max": 12 * GIB,
            },
            6,
        ),
        ("memory", "/a", "/", {"a/memory.limit_in_bytes": V1_UNLIMITED}, 500),
        (
            "memory",
            "/docker/abc/inner",
            "/docker/abc",
            {
                "inner/memory.limit_in_bytes": 4 * GIB,
                "inner/memory.usage_in_bytes": 3 * GIB,
                "inner/memory.stat": f"inactive_file 0\ntotal_inactive_file {2 * GIB}",
            },
            3,
        ),
        ("memory", "/pod/a", "/pod/a", {"memory.stat": f"hierarchical_memory_limit {GIB}"}, 1),
    ],
)
def test_free_memory_is_what_the_tightest_cgroup_leaves(
    process_in, controllers, path, root, files, gigabytes
):
    assert allowance.free_memory(process_in(controllers, path, files, root)) == gigabytes * GIB


@pytest.mark.parametrize(
    ("controllers", "files", "cores"),
    [
        ("", {"a/b/cpu.max": "max 100000"}, 64),
        ("", {"a/b/cpu.max": "800000 100000", "a/cpu.max": "250000 100000"}, 3),
        ("", {"cpu.max": "10000 100000"}, 1),
        ("cpu,cpuacct", {"a/cpu.cfs_quota_us": -1, "a/cpu.cfs_period_us": 100000}, 64),
        ("cpu,cpuacct", {"a/cpu.cfs_quota_us": 200000, "a/cpu.cfs_period_us": 50000}, 4),
    ],
)
def test_cores_follow_the_tightest_quota(process_in, controllers, files, cores):
    assert allowance.cores(process_in(controllers, "/a/b", files)) == cores


@pytest.mark.parametrize(
    ("job", "gigabytes", "cores"),
    [
        ({}, 500, 64),
        ({"MEM_PER_NODE": "8192"}, 8, 64),
        ({"MEM_PER_NODE": "0", "CPUS_ON_NODE": ""}, 500, 64),
        ({"MEM_PER_CPU": "1024", "CPUS_ON_NODE": "6"}, 6, 6),
        ({"MEM_PER_GPU": "2048", "GPUS_ON_NODE": "2"}, 4, 64),
    ],
)
def test_a_slurm_job_is_held_to_its_request(tmp_path, monkeypatch, job, gigabytes, cores):
    for name, value in job.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    assert (allowance.free_memory(tmp_path), allowance.cores(tmp_path)) == (gigabytes * GIB, cores)


@pytest.mark.parametrize(("name", "value"), [("MEM_PER_NODE", "3072"), ("CPUS_ON_NODE", "1")])
def test_the_default_jobs_respect_the_allowance(monkeypatch, name, value):
    monkeypatch.setenv(f"SLURM_{name}", value)
    assert default_jobs(Machine()) == 1
