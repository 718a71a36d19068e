"""--dump on the mock driver, which aborts after a dump, raises the error, or drops it."""

import json
import sys

import pytest

CASES = """
    from scenes import *

    @case(params={"status": [700, 710, 717, 718]})
    def test_faults(rank):
        trap(rank.cell.params["status"])

    @case(faulty=CudaError(716))
    def test_expected(rank, fixed):
        trap(0 if fixed else 716)

    @case()
    def test_rare(rank):
        trap(710 if runs("rare") == 1 else 0)

    @case(faulty=WrongResult())
    def test_masked(rank, fixed):
        trap(700 if not fixed and runs("masked") == 1 else 0)
        assert fixed

    @case(timeout=0.5, faulty=Hang("stuck"))
    def test_stuck(rank, fixed):
        fixed or stuck()
"""


def results(project, out="out"):
    table = project.table(out).fillna({"signature": ""})
    return {row.id: (row.verdict, row.signature) for row in table.itertuples()}


def afresh(project):
    for path in project.path.glob("*.runs"):
        path.unlink()


def sweep(project, program, *flags, **env):
    project.write("program.py", f"from scenes import *\n{program}\n")
    arguments = ("sweep", "--dump", "--out", "out", *flags, "--", sys.executable, "program.py")
    done = project.gpurepro(*arguments, env=env)
    return done, project.cell("program")


@pytest.mark.slow
def test_cases_keep_their_verdicts_and_gain_a_kernel(dumping):
    dumping.cases(CASES)
    dumping.run(out="plain")
    for after, out in (("raise", "raised"), ("drop", "dropped"), ("abort", "out")):
        afresh(dumping)
        done = dumping.run("--dump", out=out, env={"MOCK_AFTER_DUMP": after})
        assert results(dumping, out) == results(dumping, "plain"), done.stdout
    assert dumping.cell("test_rare").signature == "cuda_error:cuda:cudaErrorAssert"
    assert dumping.cell("test_masked[faulty").verdict == "fail"
    assert dumping.cell("test_stuck[faulty").kernel == "spin"
    assert dumping.cell("test_rare").kernel == "check"
    assert "the GPU dump is cut short" in dumping.cell("status.717").notes
    assert "wrote GPU memory" in dumping.cell("status.718").notes
    assert "artifacts" not in dumping.trials("status.718")[0]
    assert not any(
        trial.get("notes") or trial.get("artifacts") for trial in dumping.trials("fixed")
    )

    (trial,) = dumping.trials("status.700")
    assert trial["fault"] == dumping.trials("status.700", "plain")[0]["fault"] | {
        "kernel": "ops::gather<int>"
    }
    assert (dumping.path / "out" / trial["artifacts"][0]).read_bytes().startswith(b"\x7fELF")
    views = ("matrix.md", "junit.xml", "cells.csv", "report.html")
    for text in [done.stdout, *((dumping.path / "out" / name).read_text() for name in views)]:
        assert "block (5, 1, 0), thread (37, 0, 0), at " in text and "to[value] = 7;" in text
        assert "A kernel met exception 700" in text and "Returning 201" not in text


@pytest.mark.parametrize(
    ("ending", "milliseconds"),
    [
        ("", "60000"),
        ("gpu().call('cuDevicePrimaryCtxReset_v2', 0)", "60000"),
        ("os._exit(0)", "100"),
    ],
)
def test_a_fault_that_the_driver_notices_late_is_not_outrun(dumping, ending, milliseconds):
    program = f"gpu().launch('trap', 700); gpu().call('cuStreamSynchronize', 0); {ending}"
    done, cell = sweep(dumping, program, MOCK_NOTICES_AFTER=milliseconds)
    assert (done.returncode, cell.code, cell.kernel) == (1, 700, "ops::gather<int>"), done.stdout


@pytest.mark.slow
def test_a_fault_that_the_driver_notices_late_fails_its_own_case_or_test(dumping):
    dumping.cases("""
        from scenes import *

        @case()
        def test_case(rank): gpu().launch("trap", 700)
        def test_faults(): gpu().launch("trap", 700)
        def test_next(): trap(0)

        def misled():
            gpu().launch("trap", 700)
            gpu().call("cuStreamSynchronize", 0)
            assert False

        @case(threads=[1, 2])
        def test_misled_case(rank): rank.index or misled()
        def test_misled_test(): misled()
    """)
    flags, late = ("--gpurepro-protect", "--gpurepro-dump"), {"MOCK_NOTICES_AFTER": "60000"}
    done = dumping.pytest(*flags, env=late)
    cells = [dumping.cell(name) for name in ("test_case", "test_faults", "test_next")]
    assert [cell.verdict for cell in cells] == ["fail", "fail", "pass"], done.stdout
    assert [(cell.code, cell.kernel) for cell in cells[:2]] == [(700, "ops::gather<int>")] * 2
    dumping.pytest("--gpurepro-protect", out="plain")
    assert results(dumping) == results(dumping, "plain")


def test_a_program_that_leaves_a_kernel_running_still_ends(dumping):
    done, cell = sweep(dumping, "gpu().launch('sleep', 10**11)", "--timeout=30")
    assert cell.verdict == "pass", done.stdout


def test_a_program_that_handles_the_error_still_passes(dumping):
    done, cell = sweep(dumping, "survive()")
    assert (done.returncode, cell.verdict) == (0, "pass"), done.stdout
    assert "ops::gather<int>" in done.stdout and "deals with the error itself" in done.stdout


@pytest.mark.parametrize(
    ("after", "when"),
    [("drop", "runs('n') == 1"), ("abort", "runs('n') % 2")],
)
def test_a_fault_that_repeats_miss_is_no_pass(dumping, after, when):
    done, cell = sweep(dumping, f"trap(710 if {when} else 0)", MOCK_AFTER_DUMP=after)
    assert (done.returncode, cell.code, cell.kernel) == (1, 710, "check"), done.stdout


@pytest.mark.parametrize("status", [714, 715])
def test_a_missing_dump_or_a_wrong_guess_at_its_status_changes_no_result(dumping, status):
    program = f"try: trap({status})\nexcept DriverError: exit('CUDA error {status}')"
    done, cell = sweep(dumping, program)
    assert cell.code == status, done.stdout


@pytest.mark.slow
def test_a_hang_stays_one_when_a_peer_reports_the_dumped_process(dumping):
    program = (
        "if os.environ['RANK'] == '0': stuck(); exit()\n"
        "folder = os.path.dirname(os.environ['CUDA_COREDUMP_FILE'])\n"
        "while not any(name.endswith('.dump') for name in os.listdir(folder)): time.sleep(0.001)\n"
        "exit('CUDA error: an illegal memory access was encountered')"
    )
    flags = ("--processes", "2", "--timeout", "1.5")
    done, cell = sweep(dumping, program, *flags, MOCK_AFTER_DUMP="raise")
    assert (cell.signature, cell.kernel) == ("hang", "spin"), done.stdout


@pytest.mark.parametrize(("start", "said"), [("gpu()", "was idle"), ("", "is unknown")])
def test_a_hang_on_the_host_names_no_kernel(dumping, start, said):
    done, cell = sweep(dumping, f"{start}\ntime.sleep(60)", "--timeout", "1")
    assert cell.signature == "hang" and said in done.stdout and "kernel:" not in done.stdout


@pytest.mark.slow
def test_only_a_cells_first_dumps_are_kept(dumping):
    sweep(dumping, "trap()", "--trials", "4")
    trials = dumping.trials()
    assert [len(trial.get("artifacts", ())) for trial in trials] == [1, 1, 1, 0]
    assert trials[3]["fault"]["kernel"] and "the limit is 3" in trials[3]["notes"][-1]


def test_the_drivers_log_decides_nothing(dumping):
    line = "[1][2][CUDA][E] Returning 700 (CUDA_ERROR_ILLEGAL_ADDRESS) from cuCtxSynchronize"
    done, cell = sweep(dumping, f"open(os.environ['CUDA_LOG_FILE'], 'w').write({line!r})")
    assert cell.verdict == "pass" and "700" not in done.stdout


def test_the_guard_still_finds_the_allocation(dumping):
    program = "gpu().launch('fill', gpu().alloc(16), 5, 1); gpu().sync()"
    done, cell = sweep(dumping, program, "--guard", "--trials", "1", MOCK_SMALL_PAGES="1")
    assert (cell.code, cell.kernel) == (700, "ops::gather<int>"), done.stdout
    assert dumping.trials()[0]["learned"]["culprit"]["allocation"]["size"] == 16


@pytest.mark.parametrize(
    ("flags", "env", "status", "why"),
    [
        (["--", "true"], {"MOCK_MPS": "1"}, 3, "cannot run under MPS"),
        (["--env", "CUDA_MPS_PIPE_DIRECTORY=mps", "--", "true"], {}, 3, "cannot run under MPS"),
        (["--", "true"], {"MOCK_REFUSES_DUMPS": "1"}, 3, "does not work with GPU core dumps"),
        (["--sanitizer", "memcheck", "--", "true"], {}, 2, "use --dump or --sanitizer"),
        (["--", "compute-sanitizer", "true"], {}, 2, "leave out --dump"),
    ],
)
def test_it_refuses_where_it_would_do_harm(dumping, sanitizer, flags, env, status, why):
    dumping.write("mps/control", "")
    done = dumping.gpurepro("sweep", "--dump", *flags, env=env)
    assert done.returncode == status and why in done.stdout, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("after", ["abort", "drop"])
def test_a_protected_suite_keeps_its_process_and_its_outcomes(dumping, after):
    dumping.write(
        "test_suite.py",
        """
        import pytest
        from scenes import *

        state = []

        @pytest.fixture
        def broken(): trap()

        def test_pollutes(): state.append(710)
        def test_needs_the_earlier_test(): trap(*state or [0])
        def test_illegal(): trap()
        def test_fixture(broken): pass
        @pytest.mark.gpurepro_poisons
        def test_allowed(): survive()
        @pytest.mark.timeout(0.5)
        def test_stuck(): stuck()
        def test_clean(): trap(0)
        """,
    )
    done = dumping.pytest("--gpurepro-protect", "--gpurepro-dump", env={"MOCK_AFTER_DUMP": after})
    codes = [signature.rpartition("cudaError")[2] for _, signature in results(dumping).values()]
    assert codes == ["", "Assert", *["IllegalAddress"] * 2, "", "hang", ""], done.stdout
    assert "3 failed, 3 passed, 1 error" in done.stdout
    kernels = dumping.table().kernel.fillna("")
    assert list(kernels) == ["", "check", *["ops::gather<int>"] * 2, "", "spin", ""]
    assert "thread (37, 0, 0)" in done.stdout and "SIGABRT" not in done.stdout
    assert len(list(dumping.path.glob("out/artifacts/*/*"))) == 4


def triage(project, program, *flags, **env):
    project.write("program.py", f"from scenes import *\n{program}\n")
    command = ("--", sys.executable, "program.py")
    done = project.gpurepro("triage", "--out", "out", *flags, *command, env=env)
    assert done.returncode == 0, done.stdout
    return done.stdout, json.loads((project.path / "out/triage.json").read_text())


@pytest.mark.slow
def test_triage_takes_a_dump_by_itself(dumping):
    page, found = triage(dumping, "trap()")
    assert found["kernel"]["name"] == "ops::gather<int>"
    assert found["kernel"]["location"].endswith("kernels.cu:7")
    assert "thread (37, 0, 0)" in found["dump"] and "thread (37, 0, 0)" in page
    assert found["kinds"] == []


@pytest.mark.slow
def test_triage_offers_the_case_with_the_same_kernel_fault(dumping):
    _, found = triage(dumping, "trap(719)")
    assert found["similar_cases"] == ["docs/catalogue.md#recursion_stack_overflow"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "env", "why"), [(714, {}, "the driver wrote none"), (700, {"MOCK_MPS": "1"}, "MPS")]
)
def test_triage_says_why_it_has_no_dump(dumping, status, env, why):
    _, found = triage(dumping, f"trap({status})", **env)
    assert (found["fault"]["code"], found["kernel"], found["dump"]) == (status, None, None)
    assert any("core dump" in line and why in line for line in found["not_done"])
