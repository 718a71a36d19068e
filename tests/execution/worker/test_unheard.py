"""A failure that nobody looked at is a fault, and one that the body read keeps its verdict."""

import pytest

HELPERS = """
import asyncio, atexit, ctypes, multiprocessing, os, signal, subprocess, sys, time, weakref
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing.pool import ThreadPool

FORK, KEPT = multiprocessing.get_context("fork"), []

TEXT = "CUDA error: an illegal memory access was encountered"

def fault(*_): raise RuntimeError(TEXT)
def say(text): raise RuntimeError(text)
def wrong(*_): assert 1 == 2
def segfault(): ctypes.string_at(0)
async def later(): fault()

def started(target, *arguments, method="fork"):
    child = multiprocessing.get_context(method).Process(target=target, args=arguments)
    child.start()
    return child

def forked():
    if not (pid := os.fork()):
        os._exit(3)
    return pid

def until_dead(pid): os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)

def in_loop(*lines):
    exec("async def main():\\n " + "\\n ".join(lines), globals())
    asyncio.run(main())

async def shell_unread():
    child = await asyncio.create_subprocess_shell("exit 3")
    await child.wait()

async def shell_read():
    child = await asyncio.create_subprocess_shell("exit 3")
    assert await child.wait() == 3

async def shell_read_later():
    child = await asyncio.create_subprocess_shell("exit 3")
    await child.communicate()
    assert child.returncode == 3
"""

ILLEGAL, EXITED = "cuda_error:cuda:cudaErrorIllegalAddress", "crash"
UNHEARD = {
    "started(fault).join()": ILLEGAL,
    "started(fault)": ILLEGAL,
    "started(fault, method='spawn').join()": ILLEGAL,
    "started(fault, method='forkserver').join()": ILLEGAL,
    "started(wrong).join()": "wrong_result:AssertionError",
    "started(segfault).join()": "crash:SIGSEGV",
    "c = started(fault); until_dead(c.pid); c.terminate()": ILLEGAL,
    "c = started(fault); c.join(); assert not c.is_alive()": ILLEGAL,
    "c = started(lambda: (time.sleep(0.3), fault())); c.exitcode; c.join()": ILLEGAL,
    "assert subprocess.run('true').returncode == 0; subprocess.run('false')": EXITED,
    "subprocess.call(['false'])": EXITED,
    "subprocess.Popen(['false']).wait()": EXITED,
    "subprocess.Popen(['false']).communicate()": EXITED,
    "c = subprocess.Popen(['false']); until_dead(c.pid)": EXITED,
    "cs = [subprocess.Popen(['false']) for _ in 'ab']; [c.wait() for c in cs]": EXITED,
    "c = subprocess.Popen(['false'])\n    while c.poll() is None: time.sleep(0.01)": EXITED,
    "c = started(fault)\n    while c.exitcode is None: time.sleep(0.01)": ILLEGAL,
    "subprocess.getoutput('exit 3')": EXITED,
    "os.waitpid(os.posix_spawnp('false', ['false'], {}), 0)": EXITED,
    "os.spawnlp(os.P_WAIT, 'false', 'false')": EXITED,
    "threading.Thread(target=sys.exit, args=['it failed']).start()": EXITED,
    "p = ThreadPoolExecutor(); p.submit(say, 'a').exception(); p.submit(say, TEXT)": ILLEGAL,
    "os.system('exit 3')": EXITED,
    "os.waitpid(forked(), 0)": EXITED,
    "until_dead(forked())": EXITED,
    "asyncio.run(shell_unread())": EXITED,
    "ThreadPoolExecutor().submit(fault)": ILLEGAL,
    "wait([ThreadPoolExecutor().submit(fault)])": ILLEGAL,
    "KEPT.append(ThreadPoolExecutor().submit(fault))": ILLEGAL,
    "ThreadPoolExecutor().map(fault, [1, 2])": ILLEGAL,
    "ThreadPoolExecutor().submit(int).add_done_callback(fault)": ILLEGAL,
    "p = ThreadPoolExecutor(); p.submit(wrong).exception(); p.submit(fault)": ILLEGAL,
    "with ProcessPoolExecutor(1, FORK) as p: p.submit(fault)": ILLEGAL,
    "with FORK.Pool(1) as p: p.apply_async(fault).wait()": ILLEGAL,
    "with ThreadPool(1) as p: p.map_async(fault, [1]).wait()": ILLEGAL,
    "p = ThreadPool(1); p.imap_unordered(fault, [1]); p.close(); p.join()": ILLEGAL,
    "in_loop('asyncio.create_task(later())', 'await asyncio.sleep(0)')": ILLEGAL,
    "in_loop('KEPT.append(asyncio.create_task(later()))', 'await asyncio.wait(KEPT)')": ILLEGAL,
    "in_loop('asyncio.get_running_loop().call_soon(fault)', 'await asyncio.sleep(0)')": ILLEGAL,
    "in_loop('await asyncio.wait([asyncio.get_running_loop().run_in_executor(None, fault)])')": (
        ILLEGAL
    ),
    "weakref.finalize(fault, fault)": ILLEGAL,
    "atexit.register(lambda: started(fault).join())": ILLEGAL,
}
HANDLED = [
    "c = started(fault); c.join(); assert c.exitcode == 1",
    "cs = [started(fault) for _ in 'ab']; [c.join() for c in cs]; assert cs[0].exitcode",
    "c = started(time.sleep, 60); c.terminate(); c.join()",
    "c = started(time.sleep, 60); os.kill(c.pid, signal.SIGUSR1); c.join()",
    "FORK.Process(target=time.sleep, args=[60], daemon=True).start()",
    "c = started(fault); atexit.register(lambda: (c.join(), print(c.exitcode)))",
    "KEPT.append(FORK.Manager())",
    "assert subprocess.run('false').returncode == 1",
    "assert subprocess.call(['false']) == 1",
    "code = subprocess.Popen(['false']).wait()",
    "c = subprocess.Popen(['false']); c.communicate(); assert c.returncode",
    "with suppress(subprocess.CalledProcessError): subprocess.check_output(['false'])",
    "with suppress(subprocess.CalledProcessError): subprocess.run('false').check_returncode()",
    "with suppress(subprocess.TimeoutExpired): subprocess.run(['sleep', '60'], timeout=0.1)",
    "c = subprocess.Popen(['yes'], stdout=subprocess.PIPE); c.stdout.close(); c.wait()",
    "c = subprocess.Popen(['sleep', '60'], process_group=0); os.killpg(c.pid, 15); c.wait()",
    "subprocess.Popen(['sleep', '60'])",
    "import ctypes.util; ctypes.util.find_library('no_such_library')",
    "c = subprocess.Popen(['false']); assert os.waitpid(c.pid, 0)[1]",
    "import psutil; c = subprocess.Popen(['false']); assert psutil.Process(c.pid).wait()",
    "cs = [subprocess.Popen(['false']) for _ in 'ab']; assert all([c.wait() for c in cs])",
    "c = subprocess.Popen(['false'])\n    while (code := c.poll()) is None: time.sleep(0.01)",
    "assert subprocess.getstatusoutput('exit 3')[0] == 3",
    "assert os.spawnlp(os.P_WAIT, 'false', 'false') == 1",
    "threading.Thread(target=sys.exit).start()",
    "with suppress(RuntimeError), ThreadPoolExecutor() as p: list(p.map(say, 'abc'))",
    "assert os.system('exit 3')",
    "assert os.waitpid(forked(), 0)[1]",
    "with FORK.Pool(1) as p: assert p.map(os.system, ['true']) == [0]",
    "asyncio.run(shell_read())",
    "asyncio.run(shell_read_later())",
    "assert ThreadPoolExecutor().submit(fault).exception()",
    "with suppress(RuntimeError): ThreadPoolExecutor().submit(fault).result()",
    "with suppress(RuntimeError), ThreadPoolExecutor() as p: list(p.map(fault, range(4)))",
    "ThreadPoolExecutor().submit(fault).add_done_callback(lambda f: f.exception())",
    "with suppress(RuntimeError), ProcessPoolExecutor(2, FORK) as p: list(p.map(fault, range(4)))",
    "with suppress(RuntimeError), ProcessPoolExecutor(2, FORK) as p: p.submit(segfault).result()",
    "with suppress(RuntimeError), FORK.Pool(2) as p: p.map(fault, range(4))",
    "with suppress(RuntimeError), ThreadPool(2) as p: list(p.imap(fault, range(4)))",
    "with ThreadPool(1) as p: p.apply_async(fault, error_callback=print).wait()",
    "in_loop('await asyncio.gather(later(), later(), return_exceptions=True)')",
    "with suppress(RuntimeError): in_loop('await asyncio.to_thread(fault)')",
    "in_loop('asyncio.create_task(asyncio.sleep(60))', 'await asyncio.sleep(0)')",
]
LAZY = ["later()", "(x for x in [1])", "stream()", "contextmanager(steps)()", "map(fault, [1])"]
LAZY += ["zip(map(fault, [1]))"]

OTHERS = """
from contextlib import contextmanager

def steps(): yield
async def stream(): yield

@case(gpus=[0], reusable=True, trials=4)
def test_reused(rank):
    KEPT.append(None)
    if len(KEPT) == 2:
        wait([ThreadPoolExecutor().submit(fault)])

@case(gpus=[0], trials=3)
def test_handler_raises_again(rank):
    class Slow(Exception):
        def __str__(self):
            time.sleep(0.05)
            return "the first"
    signal.signal(signal.SIGALRM, wrong)
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.005)
    raise Slow

@case(gpus=[0], trials=3)
def test_child_dies_first(rank):
    def complain(*_): raise RuntimeError("a worker died")
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])  # as if it had not come yet
    signal.signal(signal.SIGCHLD, complain)
    until_dead(started(segfault).pid)
    raise ConnectionResetError
"""


@pytest.fixture(scope="module")
def ran(shared_project):
    bodies = [*UNHEARD, *HANDLED, *(f"return {lazy}" for lazy in LAZY)]
    cases = [f"@case(gpus=[0])\ndef test_{n}_(rank):\n    {b}\n" for n, b in enumerate(bodies)]
    shared_project.cases("\n".join([HELPERS, OTHERS, *cases]))
    shared_project.run()
    shared_project.of = lambda body: shared_project.cell(f"test_{bodies.index(body)}_")
    return shared_project


@pytest.mark.parametrize("body", UNHEARD)
def test_a_failure_that_nobody_looked_at_is_a_fault(ran, body):
    assert (ran.of(body).verdict, ran.of(body).signature) == ("fail", UNHEARD[body])


@pytest.mark.parametrize("body", HANDLED)
def test_a_body_that_looked_keeps_its_verdict(ran, body):
    assert ran.of(body).verdict == "pass", ran.of(body).reason


@pytest.mark.parametrize("lazy", LAZY)
def test_code_that_was_only_promised_never_passes(ran, lazy):
    assert "never ran" in ran.of(f"return {lazy}").reason


def test_a_childs_fault_names_its_line_and_why_it_counts(ran):
    fault = ran.trials("test_0_")[0]["fault"]
    assert fault["source"].startswith("def fault(")
    assert "nothing read its exit code" in fault["details"]


def test_a_reused_process_blames_the_trial_that_left_the_failure(ran):
    outcomes = [trial["outcome"] for trial in ran.trials("test_reused")]
    assert outcomes == ["ok", "cuda_error", "ok", "cuda_error"]


def test_a_signal_handler_cannot_replace_the_bodys_fault(ran):
    faults = [trial["fault"] for trial in ran.trials("raises_again")]
    assert [(each["error"], each["message"]) for each in faults] == [("Slow", "the first")] * 3


def test_a_handlers_word_on_a_dead_child_comes_before_its_echo(ran):
    assert ran.cell("child_dies_first").faults == '{"exception:RuntimeError": 3}'


def test_a_kernel_that_an_exit_handler_launches_is_checked(project):
    project.cases("""
        import atexit, weakref
        import cupy as cp

        WRITE = cp.RawKernel('extern "C" __global__ void write(int* p) { *p = 1; }', "write")

        @case(params={"by": ["atexit", "finalize"]})
        def test_it(rank):
            launch = lambda: WRITE((1,), (1,), (0,))
            by_atexit = rank.cell.params["by"] == "atexit"
            atexit.register(launch) if by_atexit else weakref.finalize(WRITE, launch)
    """)
    project.run("--emulate")  # on a real GPU where there is one
    assert list(project.table().code) == [700, 700]


@pytest.mark.pytorch
def test_a_data_loaders_dead_worker_is_the_fault_in_every_trial(project):
    project.cases("""
        import ctypes, torch

        class Samples(torch.utils.data.Dataset):
            def __getitem__(self, index):
                return ctypes.string_at(0) if index == 3 else index

        @case(gpus=[0], trials=8, known=Raises(RuntimeError, match="DataLoader worker"))
        def test_it(rank):
            # With batches, fetching a dead worker's tensor may raise ConnectionResetError.
            list(torch.utils.data.DataLoader(Samples(), None, sampler=range(6), num_workers=1))
    """)
    project.run("--preload", "torch")
    assert project.cell("test_it").verdict == "reproduced", project.cell("test_it").reason
