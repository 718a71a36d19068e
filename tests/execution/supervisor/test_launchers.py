"""A launcher's report, in the words of PyTorch 2.13, gives way to its workers' own faults."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._execution.supervisor.launchers import failed_workers

LOST = "RuntimeError: [pair.cc:553] Connection closed by peer [127.0.0.1]:40333."
ILLEGAL = "RuntimeError: CUDA error: an illegal memory access was encountered"
REMOTE = "DistBackendError: NCCL error, ncclRemoteError: a remote process exited"
SEGFAULT = """Fatal Python error: Segmentation fault

Current thread 0x00007fe51f1cbb80 (most recent call first):
  File "{root}/train.py", line 3 in step

Extension modules: torch._C (total: 1)
"""


def traceback(last, line=1, prefix=""):
    lines = ["Traceback (most recent call last):", f'  File "train.py", line {line}, in step', last]
    return "".join(f"{prefix}{line}\n" for line in lines)


def uncaught(rank, last, line=1, tee=False):
    return traceback(last, line, f"[default{rank}]:" * tee + f"[rank{rank}]: ")


def torchrun(exits):
    """The first of the exits is its root cause, which it lists last."""
    first, *others = exits.items()
    report = traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ")
    return report + "".join(
        f"[0]:\n  rank      : {rank} (local_rank: {rank % 8})\n  exitcode  : {code} (pid: 7) \n"
        for rank, code in [*others, first]
    )


def spawn(kind, message):
    return traceback(f"torch.multiprocessing.spawn.Process{kind}Exception: {message}", 4)


def spawn_raised(rank, last):
    said = f"\n\n-- Process {rank} terminated with the following error:\n"
    return spawn("Raised", said + traceback(last, 2))


# Each output, and the signature, rank and line of the fault that it gives.
OUTPUTS = {
    "assertion": (
        uncaught(1, "AssertionError: NaN", 2) + uncaught(0, LOST) + torchrun({1: 1, 0: -15}),
        ("wrong_result:AssertionError", 1, 2),
    ),
    "wrong_root_cause": (
        uncaught(0, LOST) + uncaught(9, "KeyError: 1", 2, tee=True) + torchrun({0: 1, 9: 1}),
        ("exception:KeyError", 9, 2),
    ),
    "segfault": (
        SEGFAULT + uncaught(0, LOST) + torchrun({0: 1, 2: -11, 1: -15}),
        ("crash:SIGSEGV", 2, 3),
    ),
    "two_segfaults": (SEGFAULT * 2 + torchrun({1: -11, 2: -11}), ("crash:SIGSEGV", 1, None)),
    "killed": (uncaught(0, REMOTE) + torchrun({3: -9, 0: -15}), ("crash:SIGKILL", 3, None)),
    "exit_status": (torchrun({2: 7, 0: -15}), ("crash", 2, None)),
    "before_the_group": (
        traceback("OSError: survived") + traceback("KeyError: 1", 2) + torchrun({1: 1, 0: -15}),
        ("exception:KeyError", 1, 2),
    ),
    "whose_is_unclear": (
        traceback("OSError: 1") + traceback("KeyError: 1", 2) + torchrun({1: 1, 0: 1}),
        ("exception:KeyError", None, 2),
    ),
    "gpu_error_and_abort": (
        uncaught(0, LOST) + uncaught(1, ILLEGAL, 2) + torchrun({0: 1, 1: -6}),
        ("cuda_error:cuda:cudaErrorIllegalAddress", 1, 2),
    ),
    "native_gpu_error": (
        f"  what():  {ILLEGAL}\n" + uncaught(0, LOST) + torchrun({0: 1, 1: -6}),
        ("cuda_error:cuda:cudaErrorIllegalAddress", 1, None),
    ),
    "spawn_raised": (spawn_raised(1, "AssertionError"), ("wrong_result:AssertionError", 1, 2)),
    "spawn_signal": (
        SEGFAULT + spawn("Exited", "process 1 terminated with signal SIGSEGV"),
        ("crash:SIGSEGV", 1, 3),
    ),
    "spawn_status": (spawn("Exited", "process 2 terminated with exit code 3"), ("crash", 2, None)),
    "spawn_names_the_peer": (SEGFAULT + spawn_raised(0, LOST), ("crash:SIGSEGV", None, 3)),
    "launcher_was_survived": (
        spawn_raised(1, "KeyError: 1") + traceback("OSError: the disk is full", 4),
        ("exception:OSError", 0, 4),
    ),
}


@pytest.fixture(scope="module")
def swept(shared_project):
    project = shared_project
    project.write("train.py", "one\ntwo\nthree\nfour\n")
    for name, (output, _) in OUTPUTS.items():
        project.write(name, output.format(root=project.path))
    options = ["--gpus=0", "--out=out", f"--env=LOG={','.join(OUTPUTS)}"]
    project.gpurepro("sweep", *options, "--", "sh", "-c", 'cat "$LOG"; exit 1')
    names = {row.id: json.loads(row.env)["LOG"] for row in project.table().itertuples()}
    return {names[trial["id"]]: trial for trial in project.trials()}


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_fault_is_the_workers_own(swept, name):
    fault, (signature, rank, line) = swept[name]["fault"], OUTPUTS[name][1]
    parts = filter(None, map(fault.get, ("outcome", "library", "error")))
    assert (":".join(parts), fault.get("rank")) == (signature, rank)
    assert fault.get("location") == (line and f"train.py:{line}")


def test_the_peers_follow_and_those_that_the_launcher_ended_do_not(swept):
    assert [fault["rank"] for fault in swept["segfault"]["consequences"]] == [0]


@given(st.permutations([rank for rank in range(4) for _ in range(3)]))
def test_tracebacks_are_told_apart_however_their_lines_mix(turns):
    lines = {n: uncaught(n, f"Error{n}: it").splitlines(keepends=True) for n in range(4)}
    mixed = "".join(lines[rank].pop(0) for rank in turns)
    workers = failed_workers(mixed + torchrun(dict.fromkeys(range(4), 1)))
    assert {w.rank: w.text for w in workers} == {n: traceback(f"Error{n}: it") for n in range(4)}


@given(st.sampled_from([output for output, _ in OUTPUTS.values()]), st.data())
def test_output_with_a_piece_cut_out_is_read_without_an_error(output, data):
    start = data.draw(st.integers(0, len(output)))
    end = data.draw(st.integers(start, len(output)))
    assert all(worker.exit_code for worker in failed_workers(output[:start] + output[end:]))
