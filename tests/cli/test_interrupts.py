"""A run that is interrupted or killed."""

import signal

import psutil
import pytest


@pytest.mark.parametrize("xdist", [[], ["-n1"]])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_pytest_leaves_nothing_running_and_loses_nothing(
    project, wait_until, is_alive, sent, xdist
):
    project.cases("""
        import os, signal, subprocess, time

        @case(gpus=[0])
        def test_before(rank): pass

        @case(gpus=[0], processes=[2], timeout=600)
        def test_during(rank):
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            subprocess.run(["sh", "-c", "setsid sleep 600 &"])
            rank.barrier()
            open("started", "w").close()
            time.sleep(600)

        @case(gpus=[0])
        def test_after(rank): pass
    """)
    arguments = ["-p", "gpurepro", "-p", "xdist", "--gpurepro-out=out", "--gpurepro-jobs=1", *xdist]
    process = project.start(
        "-m", "pytest", *arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    try:
        wait_until((project.path / "started").exists, 120)
        family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        assert len(family) >= 6  # fork server, supervisor, two workers and their grandchildren
        process.send_signal(sent)
        wait_until(lambda: not any(map(is_alive, family)), 5)
        assert process.wait(60) != 0
    finally:
        process.kill()
    assert list(project.table().verdict) == ["pass", "not_run", "not_run"]
