"""A real Dask scheduler and workers, on loopback."""

import json
import subprocess
import sys

import pytest

distributed = pytest.importorskip("distributed", reason="needs the extra `fleet`")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """Its processes run in a folder of their own, which has nothing of the project."""

    def __init__(self, path, env, wait_until):
        self.path, self.env, self.wait_until = path, env | {"MARKS": str(path)}, wait_until
        self.processes = {}
        file = path / "scheduler.json"
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def _start(self, name, role, *arguments, **env):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        with open(self.path / f"{name}.log", "a") as log:
            self.processes[name] = subprocess.Popen(
                command, cwd=self.path, env=self.env | env, stdout=log, stderr=log
            )

    def start_worker(self, name, **env):
        options = ["--no-nanny", "--nthreads", "1", "--name", name, "--local-directory", name]
        self._start(name, "worker", self.address, *options, WORKER=name, **env)

    def have(self, *names):
        for name in set(names) - self.processes.keys():
            self.start_worker(name)
        self.wait_until(lambda: len(self.client.nthreads()) == len(self.processes) - 1)

    def attempts(self, name, at_least=0):
        file = self.path / name
        self.wait_until(lambda: file.exists() and file.read_text().count("\n") >= at_least)
        return [line.split() for line in file.read_text().splitlines()]

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def stations(self):
        return list(self.path.glob(f"[{''.join(self.processes)}]/*/*/gpurepro-*"))

    def close(self):
        self.client.close()
        for name in list(self.processes):
            self.kill(name)
