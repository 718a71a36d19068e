import gzip
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpurepro._logs import reading
from gpurepro._logs.scanner import Scanner, scan

DATA = Path(__file__).parent / "data"
ROWS = [r.split("\t") for r in (DATA / "lines.tsv").read_text().splitlines() if r[0] != "#"]
ILLEGAL = "RuntimeError: CUDA error: an illegal memory access was encountered"
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
logs = st.lists(st.sampled_from([line for _, line in ROWS]), max_size=12)


def scan_chunks(chunks):
    scanner = Scanner()
    for chunk in chunks:
        scanner.feed(chunk)
    return scanner.finish()


def summary(findings):
    return [(f.kind, f.line, f.count, f.role) for f in findings]


def roles(*lines):
    return [(f.kind.code or f.kind.name, f.role) for f in scan("\n".join(lines))]


def test_counts_lines_and_keeps_the_first():
    log = ["start", *(f"[{n}] {ILLEGAL}" for n in range(5000))]
    (found,) = scan_chunks(f"{line}\n".encode() for line in log)
    assert (found.line, found.count, found.text) == (2, 5000, f"[0] {ILLEGAL}")


def test_lines_that_differ_only_in_the_number_are_different_errors():
    found = scan("Cuda failure: 701\nCuda failure: 209\nCuda failure: 701\nCuda failure: 000")
    assert [(f.kind.code, f.count) for f in found] == [(701, 2), (209, 1)]


def test_a_cause_goes_ahead_of_echoes_that_were_printed_first():
    assert roles(
        "ncclRemoteError: a remote process exited",
        "CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling cublasSgemm",
        "a.cu:1: k: block: [0,0,0], thread: [0,0,0] Assertion `i < n` failed.",
        "CUDA error: invalid resource handle",
    ) == [(710, "cause"), (6, "echo"), (13, "echo"), (400, "echo")]


def test_a_sanitizer_report_is_the_cause_of_the_launch_failure_after_it():
    assert roles(
        "========= Invalid __global__ read of size 4 bytes",
        "CUDA error: unspecified launch failure",
        "========= ERROR SUMMARY: 2 errors",
    ) == [("Invalid __global__ read", "cause"), (719, "echo")]


def test_errors_that_kill_nothing_stay_in_order_and_harmless_ones_go_last():
    lines = ["cudaErrorPeerAccessAlreadyEnabled", "CUDA out of memory", "CUFFT_INVALID_SIZE"]
    assert roles(*lines) == [(2, "cause"), (8, "separate"), (704, "separate")]


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be, no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "colours": lambda text: text.replace("rror", "\x1b[1;31mrror\x1b[0m\x1b[K").encode(),
    "time stamps": lambda text: "".join(
        f"2031-01-02T03:04:05.678Z {line}" for line in text.splitlines(keepends=True)
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_how_a_log_was_saved_changes_nothing(form, tmp_path):
    text = "".join(f"{line}\n" for _, line in ROWS)
    (tmp_path / "log").write_bytes(SAVED[form](text))
    assert summary(scan_chunks(reading.chunks(str(tmp_path / "log")))) == summary(scan(text))


def test_one_endless_line_is_read_in_constant_memory():
    filler = b"loss 0.5 on cuda:0; " * 20_000
    scan_chunks([filler])  # imports and tables
    tracemalloc.start()
    found = scan_chunks([filler] * 50 + [ILLEGAL.encode()] + [filler] * 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [(f.kind.code, f.line, f.count) for f in found] == [(700, 1, 1)]
    assert ILLEGAL in found[0].text
    assert peak < 10_000_000


@seeded
@given(logs, st.integers(1, 300))
def test_where_chunks_end_changes_nothing(lines, size):
    data = "\n".join(lines).replace("CUDA", "\x1b[31mCUDA\x1b[0m").encode()
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    assert summary(scan_chunks(pieces)) == summary(scan("\n".join(lines)))


@seeded
@given(logs, st.integers(700, 9000), st.integers(500, 30_000))
def test_a_long_line_reports_what_its_parts_do(lines, gap, size):
    data = (" " * 5000 + "".join(line + " " + "." * gap + " " for line in lines)).encode()
    found = scan_chunks(data[at : at + size] for at in range(0, len(data), size))
    assert [f.kind for f in found] == [f.kind for f in scan("\n".join(lines))]


@settings(seeded, max_examples=15)
@given(
    st.sampled_from([ILLEGAL, "Cuda failure: 77"]), st.integers(1, 900), st.integers(999, 60_000)
)
def test_a_line_packed_with_errors_counts_each_once(error, gap, size):
    data = (f"{error};{' ' * gap}" * 300).encode()
    (found,) = scan_chunks(data[at : at + size] for at in range(0, len(data), size))
    assert (found.kind.code, found.count) == (700, 300)


words = st.sampled_from(sorted({word.encode() for _, line in ROWS for word in line.split()}))


@settings(seeded, max_examples=150)
@given(st.lists(words | st.binary(max_size=6) | st.sampled_from([b" ", b"\n"]), max_size=40))
def test_noise_neither_breaks_the_scan_nor_hides_a_later_error(noise):
    found = scan_chunks([b" ".join(noise), b"\nCURAND_STATUS_OUT_OF_RANGE"])
    assert "CURAND_STATUS_OUT_OF_RANGE" in [f.kind.name for f in found]
    assert all(f.text.isprintable() and f.count > 0 for f in found)
