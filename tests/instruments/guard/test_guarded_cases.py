import pytest

CASES = """
    import sys, time
    from cupy import Stream, empty, free, gpu, pool

    KEPT = []

    def count_runs(name):
        with open(name, "a") as file:
            file.write("x")
            return file.tell()

    @case(faulty=CudaError(700))
    def test_overrun(rank, fixed):
        to = empty(8)
        source = empty(8 if fixed else 4)  # too short
        gpu().launch("copy", to, source, 8)  # reads too far

    @case(faulty=CudaError(700))
    def test_underrun(rank, fixed):
        a = empty(4)  # entered early
        gpu().launch("fill", a - 4 * (not fixed), 4, 1)

    @case(faulty=CudaError(700))
    def test_use_after_free(rank, fixed):
        a = empty(4)  # dies young
        fixed or free(a)  # too soon
        gpu().launch("fill", a, 4, 1)

    @case(faulty=WrongResult())
    def test_uninitialised(rank, fixed):
        arrays = [empty(1), empty(2), empty(3)]
        total = empty(5)  # never set
        empty(6)
        gpu().launch("fill", total, 5 * fixed, 0)
        assert gpu().read(total) == [0]

    @case(faulty=WrongResult())
    def test_into_slack(rank, fixed):
        for _ in range(130):  # only the first allocations are placed without a second run
            free(empty(1))
        a = empty(5)  # one short
        gpu().launch("fill", a, 5 if fixed else 6, 1)

    @case
    def test_needs_alignment(rank):
        assert empty(5) % 256 == 0

    @case
    def test_rare(rank):
        empty(5)
        assert count_runs("rare") > 1

    @case
    def test_always_wrong(rank):
        assert not empty(5)

    @case(faulty=CudaError(700))
    def test_stale_in_graph(rank, fixed):
        kept = empty(4)  # outlived by the graph
        dropped = empty(4)
        (stream := Stream()).begin_capture()
        temporary = empty(4)
        for array in kept, dropped, temporary:
            gpu().launch("fill", array, 4, 1, stream=stream.handle)
        free(dropped)
        graph, _ = gpu().end_capture(stream.handle)
        free(temporary)
        gpu().call("cuMemsetD8_v2", temporary, 0, 16)  # the mock refuses this if it was freed
        fixed or free(kept)
        gpu().call("cuGraphLaunch", graph, stream.handle)

    @case(leak_check=True)
    def test_graph_in_each_repeat(rank):
        free(empty(1))
        (stream := Stream()).begin_capture()
        free(empty(1 << 20))
        gpu().end_capture(stream.handle)

    @case
    def test_captures(rank):
        sys.modules["torch._inductor.cudagraph_trees"] = sys
        empty(1)
        (stream := Stream()).begin_capture()
        gpu().end_capture(stream.handle)
        print("captured")

    @case
    def test_bug_ahead_of_a_capture(rank):
        sys.modules["torch._inductor.cudagraph_trees"] = sys
        gpu().launch("fill", empty(5), 6, 1)
        Stream().begin_capture()

    @case(params={"sizes": [2, 9]})
    def test_shares(rank):
        empty(99)
        for words in range(1, 1 + rank.cell.params["sizes"]):
            gpu().call("cuIpcGetMemHandle", bytes(64), empty(words))

    @case
    def test_allocates_nothing(rank):
        pass

    @case(params={"always": [False, True]})
    def test_stuck(rank):
        empty(1)
        if rank.cell.params["always"] or not pool.is_on:
            rank.deadline(0.1)
            time.sleep(600)

    @case(gpus=[0])
    def test_on_the_host(rank):
        pass

    @case(env={"MOCK_MEMORY": [str(8 << 20)]})
    def test_runs_out(rank):
        for _ in range(9):
            empty(1)

    @case(leak_check=True, params={"words": [1, 1 << 20]})
    def test_keeps(rank):
        KEPT.append(empty(rank.cell.params["words"]))
        free(empty(len(KEPT) << 20))
"""


@pytest.fixture(scope="module")
def ran(shared_project, equip):
    equip(shared_project).cases(CASES)
    shared_project.output = shared_project.run("--guard", "--jobs=1").stdout
    return shared_project


def place(words):
    return f"cases/test_it.py:{CASES[: CASES.index(words)].count(chr(10)) + 2}"


@pytest.mark.parametrize(
    ("bug", "outcomes", "size", "made", "misuse"),
    [
        ("overrun", ["cuda_error", "ok"], 16, "too short", "probably used past its end"),
        ("underrun", ["ok", "cuda_error"], 16, "entered early", "probably used before its start"),
        ("use_after_free", ["cuda_error"] * 2, 16, "dies young", "used after it was freed"),
        ("uninitialised", ["wrong_result"] * 2, 20, "never set", "probably read before it was"),
        ("stale_in_graph", ["cuda_error"] * 2, 16, "outlived", "probably used"),
        ("into_slack", ["sanitizer"] * 2, 20, "one short", "written past its end"),
    ],
)
def test_a_hidden_bug_shows_and_its_allocation_is_named(ran, bug, outcomes, size, made, misuse):
    faulty, fixed = ran.cell(f"test_{bug}[faulty"), ran.cell(f"test_{bug}[fixed")
    assert (faulty.verdict, fixed.verdict, fixed.trials) == ("reproduced", "pass", 2), ran.output
    assert [trial["outcome"] for trial in ran.trials(f"test_{bug}[faulty")] == outcomes
    assert f"The allocation: {size} bytes, made at {place(made)}" in faulty.notes
    assert f"It was {misuse}" in faulty.notes
    assert "--guard" in faulty.rerun


def test_the_bugs_hide_without_the_guard(ran):
    ran.run("-k", "faulty", out="plain")
    assert list(ran.table("plain").outcome) == ["ok"] * 6


def test_the_kernel_its_launch_and_the_free_are_named(ran):
    overrun = ran.cell("overrun[faulty")
    assert overrun.kernel == "copy"
    assert f"launched at {place('reads too far')}." in overrun.notes
    assert f"freed at {place('too soon')}." in ran.cell("after_free[faulty").notes


def test_a_program_may_rely_on_the_alignment_that_cuda_promises(ran):
    cell = ran.cell("needs_alignment")
    assert (cell.verdict, cell.trials) == ("pass", 2)
    assert "aligned to 512 bytes" in cell.notes


def test_a_fault_that_is_not_the_guards_stands_and_blames_no_allocation(ran):
    rare, always = ran.cell("test_rare"), ran.cell("always_wrong")
    assert (rare.verdict, rare.hits, always.verdict) == ("fail", 1, "fail")
    assert "No single allocation" in rare.notes
    assert "also shows with nothing guarded" in always.notes


def test_a_plain_capture_needs_no_pool_unless_its_memory_piles_up(ran):
    counted = "Guarded 2 of 3 allocations. Unguarded: 1 made during a graph capture."
    assert ran.cell("stale_in_graph[fixed").notes == counted
    piling = ran.cell("each_repeat")
    assert (piling.verdict, "turned back on" in piling.notes) == ("pass", True)


def test_a_feature_gets_its_pool_back_and_the_work_before_it_is_still_checked(ran):
    cell = ran.cell("test_captures")
    assert cell.verdict == "pass"
    assert "because graph capture needs them. Arrays inside a pool went unguarded." in cell.notes
    (log,) = ran.trials("test_captures")[0]["logs"]
    assert (ran.path / "out" / log).read_text() == "captured\n"
    trial = ran.trials("ahead_of_a_capture")[0]
    assert (trial["fault"]["error"], trial.get("consequences") or []) == ("Write past the end", [])


def test_shared_allocations_are_spared_or_else_the_trial_is_no_evidence(ran):
    few, many = ran.cell("shares[plain-g01-t01-p01-sizes.2"), ran.cell("sizes.9")
    assert (few.verdict, many.verdict) == ("pass", "inconclusive")
    assert "Guarded 1 of 3 allocations. Unguarded: 2 of a size that is shared by IPC." in few.notes
    assert "could not share" in many.reason


@pytest.mark.parametrize(
    ("name", "why"),
    [("nothing", "allocated nothing"), ("the_host", "no GPU"), ("runs_out", "ran out of GPU")],
)
def test_a_trial_that_shows_nothing_is_no_pass(ran, name, why):
    assert ran.cell(name).verdict == "inconclusive"
    assert why in ran.cell(name).reason


def test_a_hang_counts_only_if_it_also_comes_unguarded(ran):
    only_guarded, always = ran.cell("always.False"), ran.cell("always.True")
    assert (only_guarded.verdict, always.verdict, always.outcome) == (
        "inconclusive",
        "fail",
        "hang",
    )
    assert "only when guarded" in only_guarded.reason


def test_a_leak_is_measured_without_the_guards_own_memory(ran):
    assert ran.cell("words.1]").verdict == "pass"
    leaks = [trial["fault"]["message"] for trial in ran.trials("words.1048576")]
    assert leaks == ["4,194,304 bytes per repeat, over 6 repeats"] * 2


def test_the_emulator_skips_a_guarded_case(project):
    project.cases("@case(guard=True)\ndef test_it(rank): pass")
    project.run("--device=emulated")
    assert project.cell("").reason == "--guard needs a real GPU"


@pytest.mark.slow
def test_an_ordinary_suite_can_be_guarded(project, equip):
    equip(project).write(
        "test_plain.py",
        """\
        from cupy import empty, gpu

        def test_overrun():
            gpu().launch("fill", empty(4), 5, 1)

        def test_sound():
            gpu().launch("fill", empty(4), 4, 1)
        """,
    )
    done = project.pytest("--gpurepro-protect", "--gpurepro-guard")
    assert "1 failed, 1 passed" in done.stdout, done.stdout
    assert "The allocation: 16 bytes, made at test_plain.py:4." in done.stdout
