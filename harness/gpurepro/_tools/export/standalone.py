"""The part of every exported script that runs its ranks. It imports only the leak rule of ours."""

import argparse
import ast
import ctypes
import faulthandler
import gc
import importlib.util
import multiprocessing
import os
import queue
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Any

from gpurepro._model.leaks import leaked_per_repeat

# An export puts its cell and its sources here.
CELL: dict[str, Any] = {}
SOURCES: dict[str, str] = {}


class Rank:
    """One thread of one process."""

    def __init__(self, cell: Any, process: int, thread: int, shared: Any, own: Any) -> None:
        self.cell, self.process, self.thread, self.size = cell, process, thread, cell.ranks
        self.index = sum(cell.layout[:process]) + thread
        self.device: int | None = None
        self._shared, self._own = shared, own

    def barrier(self) -> None:
        self._own.barrier.wait()

    def broadcast(self, value: Any, root: int = 0) -> Any:
        if self.index == root:
            self._own.parcel = value
            for process, inbox in enumerate(self._shared.inboxes):
                if process != self.process:
                    inbox.put(value)
        first = self.index - self.thread
        if self.thread == 0 and root not in range(first, first + self.cell.layout[self.process]):
            self._own.parcel = self._shared.inboxes[self.process].get()
        self.barrier()
        received = self._own.parcel
        self.barrier()
        return received

    def once(self, function: Callable[[], Any]) -> Any:
        target = getattr(function, "func", function)
        key = getattr(target, "__code__", target)
        with self._own.locks.setdefault(key, threading.RLock()):
            if key not in self._own.made:
                self._own.made[key] = function()
        return self._own.made[key]

    def deadline(self, seconds: float) -> None:
        self._shared.news.put(("deadline", seconds))


def driver(call: str, *arguments: object, allow: tuple[int, ...] = ()) -> None:
    library = ctypes.CDLL("libcuda.so.1")
    if (status := getattr(library, call)(*arguments)) and status not in allow:
        name = ctypes.c_char_p(b"an error")
        library.cuGetErrorName(status, ctypes.byref(name))
        raise RuntimeError(f"{call} gave {(name.value or b'').decode()} ({status})")


def use_gpu(ordinal: int) -> None:
    if cupy := sys.modules.get("cupy"):
        cupy.cuda.Device(ordinal).use()
        cupy.cuda.runtime.free(0)
    else:
        context = ctypes.c_void_p()
        driver("cuInit", 0)
        driver("cuDevicePrimaryCtxRetain", ctypes.byref(context), ordinal)
        driver("cuCtxSetCurrent", context)


def memory_in_use() -> tuple[int, int]:
    """On the GPU, and in the frameworks' pools."""
    gc.collect()
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    driver("cuCtxSynchronize")
    driver("cuMemGetInfo_v2", ctypes.byref(free), ctypes.byref(total))
    cupy, torch = sys.modules.get("cupy"), sys.modules.get("torch")
    pools = cupy.get_default_memory_pool().used_bytes() if cupy else 0
    return total.value - free.value, pools + (torch.cuda.memory_allocated() if torch else 0)


def run_rank(body: Callable[[Rank], object], rank: Rank) -> None:
    if rank.cell.gpus:
        logical = (rank.process if rank.cell.processes > 1 else rank.thread) % rank.cell.gpus
        rank.device = logical % rank._shared.gpus
        if CELL["context"]:
            use_gpu(rank.device)
    rank.barrier()
    if rank.index == 0:
        rank.deadline(CELL["timeout"])
    repeats, threshold = CELL["leak_check"] or (0, 0)
    used = []
    for _ in range(1 + repeats):
        result = body(rank)
        assert result is not False, "the body returned False"
        assert not isinstance(result, Awaitable | Generator | AsyncGenerator), "its code never ran"
        if repeats:
            rank.barrier()
            used.append(memory_in_use())
            rank.barrier()
    for series in zip(*used, strict=True):
        if leaked := leaked_per_repeat(series, threshold):
            raise MemoryError(f"leak of {leaked:,} bytes per repeat")
    rank._own.end.wait()
    if rank.cell.gpus:  # a launch is asynchronous, so its fault may not have shown yet
        driver("cuCtxSynchronize", allow=(3, 201, 709))  # the body may have left no context


def read_secrets() -> None:
    for part, name, variable, is_text in CELL["secrets"]:
        if (value := os.environ.get(variable)) is None:
            print(f"Cannot run: set {variable}, whose value was secret", file=sys.stderr)
            sys.exit(3)
        CELL[part][name] = value if is_text else ast.literal_eval(value)


def run_process(process: int, fixed: bool, shared: Any) -> None:
    read_secrets()
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1)
    layout = CELL["layout"]

    def report(kind: type, error: Any, trace: Any, who: str = f"process {process}") -> None:
        traceback.print_exception(kind, error, trace)
        summary = next(iter(str(error).strip().splitlines()), "")
        shared.news.put(("fault", f"{kind.__name__} in {who}: {summary}"))

    def guarded(rank: Rank) -> None:
        try:
            run_rank(lambda rank: function(rank=rank, **arguments), rank)
        except BaseException as error:
            if type(error).__name__ in ("SkipTest", "Skipped"):  # unittest's and pytest's
                shared.news.put(("skip", str(error)))
            else:
                report(type(error), error, error.__traceback__, f"rank {rank.index}")
            threading.Event().wait()  # until the parent ends every process

    threading.excepthook = lambda event: report(*event[:3])
    if CELL["gpus"] and CELL["gpus"] > shared.gpus:  # NCCL refuses two ranks of a host on one GPU
        os.environ["NCCL_HOSTID"] = f"host-{process}"
    function: Any = importlib.import_module(CELL["module"])
    for name in CELL["function"].split("."):
        function = getattr(function() if isinstance(function, type) else function, name)
    params, arguments = (
        {k: resolve_name(v) if k in CELL["by_name"] else v for k, v in CELL[part].items()}
        for part in ("params", "arguments")
    )
    variant = CELL["variant"]
    if variant != "plain":
        variant, arguments["fixed"] = "fixed" if fixed else "faulty", fixed
    cell = SimpleNamespace(variant=variant, gpus=CELL["gpus"], layout=layout, params=params)
    vars(cell).update(
        env=CELL["env"], threads=max(layout), processes=len(layout), ranks=sum(layout)
    )
    own = SimpleNamespace(locks={}, made={}, end=threading.Barrier(layout[process]))
    own.barrier = threading.Barrier(layout[process], shared.barrier.wait)
    ranks = [Rank(cell, process, thread, shared, own) for thread in range(layout[process])]
    threads = [threading.Thread(target=guarded, args=(rank,)) for rank in ranks[1:]]
    for thread in threads:
        thread.start()
    guarded(ranks[0])
    for thread in threads:
        thread.join()
    shared.news.put(("finished", process))


def run_trial(fixed: bool, gpus: int) -> str | None:
    """The first fault. Each trial has fresh processes, since a CUDA error can outlast it."""
    context, count = multiprocessing.get_context("spawn"), len(CELL["layout"])
    shared = SimpleNamespace(news=context.Queue(), barrier=context.Barrier(count), gpus=gpus)
    shared.inboxes = [context.Queue() for _ in range(count)]
    processes = [context.Process(target=run_process, args=(p, fixed, shared)) for p in range(count)]
    deadline, finished = time.monotonic() + 300, set()
    for process in processes:
        process.start()
    try:
        while True:
            codes = [process.exitcode for process in processes]
            try:
                kind, value = shared.news.get(timeout=0.05)
            except queue.Empty:
                for index, code in enumerate(codes):
                    if code is not None and (code or index not in finished):
                        how = signal.Signals(-code).name if code < 0 else f"status {code}"
                        return f"crash: process {index} ended with {how}"
                if None not in codes:
                    return None
                if time.monotonic() > deadline:
                    for process in (p for p in processes if p.pid and p.is_alive()):
                        os.kill(process.pid or 0, signal.SIGUSR1)  # prints its stacks
                        time.sleep(0.2)
                    return "hang: still running at the deadline"
                continue
            if kind == "fault":
                return str(value)
            if kind == "skip":
                print(f"Cannot run: {value}", file=sys.stderr)
                sys.exit(3)
            if kind == "finished":
                finished.add(value)
                deadline = max(deadline, time.monotonic() + 15)  # leaving a GPU can be slow
            else:
                deadline = time.monotonic() + value
    finally:
        for process in processes:
            process.kill()
            process.join()


def count_gpus() -> int:
    count = ctypes.c_int()
    try:
        driver("cuInit", 0)
        driver("cuDeviceGetCount", ctypes.byref(count))
        for name in CELL["needs"]:
            if importlib.util.find_spec(name) is None:
                raise ImportError(f"{name} is not installed")
    except Exception as error:
        print(f"Cannot run: this needs a GPU and its packages ({error})", file=sys.stderr)
        sys.exit(3)
    found = count.value
    if found < CELL["gpus"] and not CELL["may_share"]:
        print(f"Cannot run: this needs {CELL['gpus']} GPUs, and found {found}", file=sys.stderr)
        sys.exit(3)
    if found < CELL["gpus"]:
        print(f"Note: {CELL['gpus']} logical GPUs share {found} real.")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=f"Runs {CELL['id']}.".replace("%", "%%"))
    parser.add_argument("--trials", type=int, default=CELL["trials"], help="stop after this many")
    parser.set_defaults(fixed=CELL["variant"] == "fixed")
    if CELL["variant"] == "faulty":
        parser.add_argument("--fixed", action="store_true", help="run the fixed code instead")
    options = parser.parse_args()
    if options.trials < 1 or not __debug__:
        parser.error("this needs at least one trial, and Python's assertions")
    read_secrets()
    loopback = {"NCCL_SOCKET_IFNAME": "lo", "NCCL_IB_DISABLE": "1", "GLOO_SOCKET_IFNAME": "lo"}
    for name, value in (loopback | CELL["env"]).items():
        os.environ.pop(name, None)
        os.environ.update({} if value is None else {name: value})
    gpus = count_gpus() if CELL["gpus"] else 0
    print(f"Expected: {'no fault' if options.fixed else CELL['expected']}", flush=True)
    with tempfile.TemporaryDirectory(prefix="repro-") as folder:
        for name, text in SOURCES.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        sys.path.insert(0, folder)
        for trial in range(1, options.trials + 1):
            if fault := run_trial(options.fixed, gpus):
                print(f"Observed in trial {trial}: {fault}")
                return 1
    print(f"Observed: no fault in {options.trials} {'trial' if options.trials == 1 else 'trials'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
