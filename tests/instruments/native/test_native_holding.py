import subprocess
import sys

import pytest

from gpurepro._instruments.native import Hold, OperationId, Plan, delay_so_far, write_plan

# Long enough that a busy machine still issues the next few calls within it.
LONG = 0.5

MISSING_WAIT = """
    gpu = Gpu(lookup=0)
    a, b = gpu.alloc(16), gpu.alloc(16)
    producer, consumer = gpu.stream(), gpu.stream()
    gpu.launch("nothing", stream=producer)
    gpu.launch("fill", a, 4, 7, stream=producer)
    if "fixed" in sys.argv:
        gpu.wait(consumer, on=producer)
    gpu.launch("copy", b, a, 4, stream=consumer)
    print(gpu.read(b))
"""


@pytest.mark.slow
def test_a_race_shows_only_when_its_producer_is_held(bench):
    plans = [Plan(), Plan((Hold(0, LONG),)), Plan((Hold(1, LONG),))]
    assert [bench.python(MISSING_WAIT, plan).output for plan in plans] == ["[7]", "[0]", "[7]"]


@pytest.mark.parametrize("variables", [{}, {"MOCK_ASYNC": "1"}])
def test_the_fixed_twin_never_fails(bench, variables):
    for stream in 0, 1, None:
        outcome = bench.python(MISSING_WAIT, Plan((Hold(stream, 0.05),)), "fixed", **variables)
        assert outcome.output == "[7]"
        assert outcome.record.delays


def test_one_delay_names_its_operation_line_and_rivals_and_can_be_replayed(bench):
    held = OperationId(stream=0, position=1)
    plan = Plan((Hold.at(held, LONG),), traced=(OperationId(1, 0),))
    outcome = bench.python(MISSING_WAIT, plan)
    (delay,), (traced,) = outcome.record.delays, outcome.record.traced
    assert (outcome.output, delay.id, delay.operation.kernel) == ("[0]", held, "fill")
    assert (delay.seconds, delay.by_host, outcome.record.delay_seconds) == (LONG, False, LONG)
    rival = delay.meanwhile[0]
    assert (rival.kernel, rival.id) == ("copy", traced.id)
    for operation, kernel in (delay.operation, "fill"), (traced, "copy"):
        frame = operation.place.python[-1]
        with open(frame.file) as program:
            assert f'launch("{kernel}"' in program.readlines()[frame.line - 1]
    assert [stream.delays for stream in outcome.record.streams] == [1, 0, 0]
    assert bench.python(MISSING_WAIT, Plan((delay.as_hold(),))).output == "[0]"


def test_a_hold_that_is_for_once_waits_for_an_idle_moment_and_takes_only_that(bench):
    program = """
        gpu = Gpu()
        gpu.launch("sleep", 500_000_000)
        gpu.launch("nothing")
        for _ in range(8):
            gpu.sync()
            gpu.launch("nothing")
    """
    plan = Plan(tuple(Hold(0, 0.01, each, only_once=True) for each in (range(1, 5), range(5, 9))))
    assert [delay.id.position for delay in bench.python(program, plan).record.delays] == [2, 5]


def test_a_host_function_delays_where_ptx_cannot_be_loaded(bench):
    outcome = bench.python(MISSING_WAIT, Plan((Hold(0, LONG),)), MOCK_NO_PTX="1")
    assert outcome.output == "[0]"
    assert [delay.by_host for delay in outcome.record.delays] == [True]


def test_a_second_pass_shows_what_loading_a_module_hid(bench):
    program = """
        gpu = Gpu()
        for value in 1, 2:
            a, b, producer, consumer = gpu.alloc(4), gpu.alloc(4), gpu.stream(), gpu.stream()
            gpu.launch("fill", a, 1, value, stream=producer)
            if value == 1:
                gpu.load()
            gpu.launch("copy", b, a, 1, stream=consumer)
            print(gpu.read(b))
            library.gpurepro_begin_pass()
    """
    assert bench.python(program, Plan((Hold(0, 0.05, in_pass=0),))).output == "[1]\n[2]"
    second = bench.python(program, Plan((Hold(0, LONG, in_pass=1),)))
    assert second.output == "[1]\n[0]"
    assert [delay.id for delay in second.record.delays] == [OperationId(0, 0, in_pass=1)]
    assert second.record.passes == 3


def test_the_delay_kernel_is_loaded_before_any_work_that_it_would_wait_for(bench):
    program = """
        gpu = Gpu()
        flag = ctypes.c_uint32()
        gpu.launch("wait_for_flag", ctypes.addressof(flag), stream=gpu.stream())
        gpu.launch("nothing", stream=gpu.stream())
        flag.value = 1
        gpu.sync()
    """
    assert len(bench.python(program, Plan((Hold(1),))).record.delays) == 1


def test_a_busy_stream_is_held_only_by_name_or_after_a_wait(bench):
    program = """
        gpu = Gpu()
        flag, stream = ctypes.c_uint32(), gpu.stream()
        gpu.launch("wait_for_flag", ctypes.addressof(flag), stream=stream)
        gpu.launch("nothing", stream=stream)
        gpu.wait(stream, on=gpu.stream())
        gpu.launch("nothing", stream=stream)
        gpu.launch("nothing", stream=stream)
        gpu.launch("nothing", stream=stream)
        flag.value = 1
        gpu.sync()
        gpu.launch("nothing", stream=stream)
    """
    plan = Plan((Hold.at(OperationId(0, 4), 0.001), Hold(0, 0.001, range(1, 99))))
    assert [delay.id.position for delay in bench.python(program, plan).record.delays] == [2, 4, 5]


def test_delays_stop_at_the_budget(bench):
    program = """
        gpu = Gpu()
        for _ in range(10):
            gpu.launch("nothing")
            gpu.sync()
    """
    record = bench.python(program, Plan((Hold(0, 0.01),), delay_budget=0.035)).record
    assert (len(record.delays), record.delay_seconds) == (3, 0.03)
    assert record.skipped_delays == {"budget": 7}


def test_no_delay_is_captured_and_a_graph_launch_is_held(bench):
    program = """
        gpu = Gpu()
        a, origin, side = gpu.alloc(8), gpu.stream(), gpu.stream()
        gpu.begin_capture(origin)
        gpu.launch("fill", a, 1, 1, stream=origin)
        gpu.wait(side, on=origin)
        gpu.launch("fill", a + 4, 1, 2, stream=side)
        gpu.wait(origin, on=side)
        graph, nodes = gpu.end_capture(origin)
        gpu.call("cuGraphLaunch", graph, origin)
        gpu.call("cuStreamSynchronize", origin)
        print(nodes)
    """
    outcome = bench.python(program, Plan((Hold(None),)))
    assert outcome.output == "2"
    assert [(d.operation.kind, d.by_host) for d in outcome.record.delays] == [("graph", False)]
    assert outcome.record.skipped_delays == {"capture": 2}


@pytest.mark.parametrize("is_loaded", [True, False])
def test_another_threads_global_capture_survives(bench, is_loaded):
    program = f"""
        gpu = Gpu()
        captured, other = gpu.stream(blocking=True), gpu.stream()
        if {is_loaded}:
            gpu.launch("nothing", stream=gpu.stream())
        gpu.begin_capture(captured, GLOBAL)
        def work():
            gpu.call("cuCtxSetCurrent", gpu.context)
            gpu.launch("nothing", stream=other)
            gpu.launch("nothing", stream=other)
            assert gpu.get("cuThreadExchangeStreamCaptureMode") == GLOBAL
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
        print(gpu.end_capture(captured)[1])
    """
    outcome = bench.python(program, Plan((Hold(int(is_loaded), 0.001, range(1, 2)),)))
    assert outcome.output == "0"
    assert [delay.by_host for delay in outcome.record.delays] == [not is_loaded]


def test_each_context_gets_its_own_delay_kernel(bench):
    program = """
        gpu = Gpu()
        def work():
            gpu.launch("nothing")
            gpu.sync()
        work()
        gpu.use(1)
        work()
        for reset in "cuDevicePrimaryCtxReset_v2", "mock_reset_unseen":
            gpu.call(reset, 1)
            gpu.use(1)
            work()
        for _ in range(2):
            context = gpu.get("cuCtxCreate_v2", 0, 0)
            gpu.load()
            work()
            gpu.call("cuCtxDestroy_v2", context)
        far, kernel = gpu.stream(), gpu.get("cuModuleGetFunction", Gpu(1).module, b"nothing")
        gpu.use(0)
        gpu.call("cuLaunchKernel", kernel, *[1] * 6, 0, far, None, None)
        assert gpu.get("cuCtxGetCurrent") == gpu.context
    """
    record = bench.python(program, Plan((Hold(None, 0.001),))).record
    assert [delay.by_host for delay in record.delays] == [False] * 7
    assert [s.device for s in record.streams if s.kind == "default"] == [0, 1, 1, 0, 0]


def test_a_hold_can_name_one_rank(bench):
    plan = Plan((Hold(0, rank=1),))
    first, second = (bench.python(MISSING_WAIT, plan, RANK=rank).record for rank in "01")
    assert (first.rank, first.delays) == (0, ())
    assert second.delays[0].id == OperationId(0, 0, rank=1)


def test_the_total_delay_can_be_read_while_the_program_runs(bench, wait_until):
    folder = bench.folder / "live"
    environment = bench.environment | write_plan(Plan((Hold(0, 0.25),)), folder)
    assert delay_so_far(folder) == 0
    command = [sys.executable, bench.script('Gpu().launch("nothing"); sys.stdin.read()')]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE) as process:
        wait_until(lambda: delay_so_far(folder) == 0.25)
        assert process.poll() is None
