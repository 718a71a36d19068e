import gzip
import json

ILLEGAL = "RuntimeError: CUDA error: an illegal memory access was encountered\n"


def test_json_from_standard_input_and_for_a_clean_log(project):
    with open(project.write("log", f"start\n{ILLEGAL * 2}")) as log:
        done = project.gpurepro("explain", "--json", "-", stdin=log)
    found = {"library": "cuda", "code": 700, "name": "cudaErrorIllegalAddress"}
    found |= {"line": 2, "count": 2, "rank": None, "ranks": [], "role": "cause", "detail": None}
    assert (done.returncode, json.loads(done.stdout)) == (0, [found])
    done = project.gpurepro("explain", "--json", project.write("clean", ""))
    assert (done.returncode, json.loads(done.stdout)) == (0, [])


def test_the_cause_in_one_rank_goes_ahead_of_its_echo_in_another(project):
    project.write("rank0.log", "ncclRemoteError: a remote process exited\x07")
    (project.path / "rank1.log.gz").write_bytes(gzip.compress(ILLEGAL.encode()))
    cause, echo = project.gpurepro("explain", "rank0.log", "rank1.log.gz").stdout.split("\n\n")
    for text in ("First cause", "rank1.log.gz:1:", "Sticky", "docs/catalogue.md#allocator_race"):
        assert text in cause
    assert "cublas" not in cause
    assert echo.startswith("Probably an echo: ncclRemoteError (6)")
    assert "\x07" not in echo


def test_a_log_that_cannot_be_read_is_not_called_clean(project):
    done = project.gpurepro("explain", "absent.log")
    assert (done.returncode, "cannot read absent.log" in done.stdout) == (2, True)


def test_the_timeline_of_a_folder(project):
    project.write("job/rank0.log", "2026-01-01 01:00:00 CUDA out of memory; retrying\n")
    project.write("job/attempt_0/1/stderr.log", "2026-01-01 07:00:01 Fatal Python error: Bus error")
    project.write("job/kern.log", "Jan  1 07:00:00 n1 kernel: NVRM: Xid (PCI:0000:3b:00): 79, x\n")
    (project.path / "job/model.pt").write_bytes(bytes(range(256)) * 400)
    text = project.gpurepro("explain", "--timeline", "job").stdout
    order = ["model.pt is not text", "survived", "cause", "SIGBUS", "Likely first cause: Xid 79"]
    places = [text.index(words) for words in [*order, "Rank 1 was the first", "have no year"]]
    assert places == sorted(places)

    (project.path / "job/model.pt").unlink()
    timeline = json.loads(project.gpurepro("explain", "--timeline", "--json", "job").stdout)
    assert (timeline["cause"]["time"], timeline["first_rank"]) == ("2026-01-01T07:00:00.000", 1)
    found = json.loads(project.gpurepro("explain", "--json", "job").stdout)
    assert [(f["code"], f["role"], f["log"]) for f in found] == [
        (79, "cause", "job/kern.log"),
        (2, "survived", "job/rank0.log"),
    ]


def test_a_folder_that_is_empty_or_partly_unread_is_not_called_clean(project):
    (project.path / "job").mkdir()
    done = project.gpurepro("explain", "--timeline", "job")
    assert (done.returncode, "job has no files" in done.stdout) == (2, True)
    project.write("job/rank0.log", "all is well\n")
    (project.path / "job/logs.zip").write_bytes(bytes(range(256)) * 400)
    done = project.gpurepro("explain", "--timeline", "job")
    assert (done.returncode, "logs.zip is not text" in done.stdout) == (2, True)
