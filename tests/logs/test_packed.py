"""A log is read or refused. It is never called clean because of how it was stored."""

import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile

import pytest
from xopen import xopen

from gpurepro._logs.files import read_logs
from gpurepro._model.problems import BadInput

ERROR = b"cudaErrorIllegalAddress: an illegal memory access was encountered\n"
STEPS = b"".join(b"step %d loss %d\n" % (n, n * n) for n in range(60_000))
LOG = b"start\n" + ERROR


def zstd(data):
    packed = io.BytesIO()
    with xopen(packed, "wb", format="zst", threads=0) as file:
        file.write(data)
    return packed.getvalue()


def tar(data):
    packed, member = io.BytesIO(), tarfile.TarInfo("rank0.log")
    member.size, member.gname = len(data), "users"
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("rank0.log"), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


PACKERS = {
    "gz": lambda data: gzip.compress(data, mtime=0),
    "bz2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
    "zst": zstd,
}
gz = PACKERS["gz"]


@pytest.fixture
def read(tmp_path):
    def codes_and_warnings(data, name="log"):
        (tmp_path / name).write_bytes(data)
        account = read_logs([str(tmp_path / name)])
        account.refuse_if_inconclusive(account.has_gpu_error)
        return [(f.kind.code, f.line) for f in account.findings], " ".join(account.warnings)

    return codes_and_warnings


@pytest.mark.parametrize("pack", [*PACKERS.values(), bytes, tar], ids=[*PACKERS, "plain", "tar"])
def test_the_content_decides_how_a_log_is_unpacked(read, pack):
    for name in ("log", "log.txt", "log.gz", "log.zst"):
        assert read(pack(LOG), name) == ([(700, 2)], "")
    for outer in PACKERS.values():
        assert read(outer(pack(ERROR))) == ([(700, 1)], "")
    assert read(pack(b"all is well\n")) == ([], "")


@pytest.mark.parametrize("form", PACKERS)
def test_every_part_of_a_joined_file_is_read(read, form):
    assert read(PACKERS[form](b"start\n") + PACKERS[form](ERROR)) == ([(700, 2)], "")


@pytest.mark.parametrize("form", PACKERS)
def test_a_cut_log_gives_what_it_has_and_is_never_clean(read, form):
    found, warning = read(PACKERS[form](LOG + STEPS)[:-2000])
    assert (found, "cut short" in warning) == ([(700, 2)], True)
    with pytest.raises(BadInput, match="cut short"):
        read(PACKERS[form](STEPS + ERROR)[:-2000])


def test_a_small_cut_gzip_gives_what_it_has(read):
    assert read(gz(LOG + STEPS[:2000])[:-100])[0] == [(700, 2)]


@pytest.mark.parametrize("form", PACKERS)
def test_no_cut_or_flipped_byte_makes_a_log_clean(read, form):
    packed = PACKERS[form](STEPS[:200] + ERROR)
    for at in range(6, len(packed)):
        damaged = [packed[:at]]
        if form != "zst":  # which has a checksum only on request
            damaged.append(packed[:at] + bytes([packed[at] ^ 255]) + packed[at + 1 :])
        for data in damaged:
            try:
                assert read(data)[0], at
            except BadInput as refusal:
                assert "log" in str(refusal)


UNREADABLE = {
    "zip": zipped(LOG),
    "zip in gz": gz(zipped(LOG)),
    "gz in tar": tar(gz(LOG)),
    "lzma": lzma.compress(LOG, lzma.FORMAT_ALONE),
    "gz after text": STEPS + gz(LOG),
    "packed many times": gz(gz(gz(gz(gz(LOG))))),
    "noise": random.Random(0).randbytes(200_000),
    "zeros": bytes(5000),
}


@pytest.mark.parametrize("form", UNREADABLE)
def test_what_is_not_text_is_refused(read, form):
    with pytest.raises(BadInput, match="not text"):
        read(UNREADABLE[form])


@pytest.mark.parametrize("form", PACKERS)
def test_what_follows_the_packed_data_is_not_dropped_in_silence(read, form):
    with pytest.raises(BadInput):
        read(PACKERS[form](b"start\n") + ERROR)


def test_an_error_beside_binary_junk_is_reported_with_a_warning(read):
    found, warning = read(LOG + random.Random(0).randbytes(300))
    assert (found, "not text" in warning) == ([(700, 2)], True)


@pytest.mark.parametrize(
    "start",
    [
        b"",
        bytes(5000) + b"rotated\n",
        "Température élevée\n".encode("cp1252") * 30,
        "学習を開始します\n".encode("shift_jis") * 30,
        "━━━━ 上 50%\r\n".encode("utf-16"),
        b"\x1b[1m\x0fbold\x07\x08 and a stray \x01 in a line of ordinary text\n",
    ],
    ids=["empty", "zeros first", "cp1252", "shift-jis", "utf-16", "terminal"],
)
def test_untidy_text_is_read_and_so_is_what_another_program_appends(read, start):
    assert read(start) == ([], "")
    assert [code for code, _ in read(start + ERROR)[0]] == [700]


def test_standard_input_is_unpacked_or_refused_too(project):
    for data, status in ((zstd(PACKERS["bz2"](LOG)), 0), (zipped(LOG), 2)):
        process = project.start("-m", "gpurepro", "explain", "--json", "-", stdin=-1)
        process.stdin.buffer.write(data)
        output = process.communicate(timeout=240)[0]
        assert process.returncode == status, output
        assert "standard input is not text" in output if status else json.loads(output)[0]["code"]
