"""The reader, on dumps that a real driver wrote."""

import lzma
import random
import re
from pathlib import Path

import pytest
from dump_bytes import damage, read

from gpurepro._instruments.dump.wording import Wording

THREAD = r"block \(2, 0, 0\), thread \(37, 0, 0\)"
NOTES = {
    "cpp_illegal": r"illegal address in kernel illegal, at \S*faulty_kernels.cu:17",
    "cupy_assert": rf"failed assertion in kernel asserts, {THREAD}, near line 26 of its source",
    "cupy_graph_misaligned": rf"misaligned address in kernel misaligned, {THREAD}, at line 22 of",
    "cupy_unloaded": "illegal address in an unknown kernel",
    "triton_illegal": r"illegal address in kernel illegal, block .*, at \S*program.py:9",
    "pytorch_misaligned": r"unrolled_elementwise_kernel<at::native::FillFunctor<.*, \.\.\.>, block",
}


def recorded(name):
    return lzma.decompress((Path(__file__).parent / f"recorded/{name}.nvcudmp.xz").read_bytes())


@pytest.mark.parametrize("name", NOTES)
def test_it_names_the_exception_and_its_place(tmp_path, name):
    dump = read(tmp_path, recorded(name))
    assert re.search(NOTES[name], Wording(tmp_path, "").exception(dump).note)
    assert not dump.has_memory


def test_it_names_a_stuck_kernel(tmp_path):
    dump = read(tmp_path, recorded("cpp_stuck"))
    _, kernel, line = Wording(tmp_path, "").hang([dump], 0)
    assert (dump.exception, kernel) == (0, "stuck") and line.endswith("faulty_kernels.cu:12")


def test_a_cut_or_damaged_one_gets_a_message(tmp_path):
    sound = [recorded(name) for name in ("cpp_illegal", "cpp_stuck", "cupy_assert")]
    chance, words, problems = random.Random(0), Wording(tmp_path, ""), set()
    for _ in range(150):
        data = bytearray(chance.choice(sound))
        assert "is cut short" in read(tmp_path, data[: chance.randrange(1, len(data) // 2)]).problem
        damage(data, chance, chance.choice([1, 30, 1000]))
        dump = read(tmp_path, data)
        problems.add(bool(dump.problem))
        for text, kernel, _ in (words.exception(dump), words.hang([dump], 0)):
            assert 0 < len(text.encode()) < 10_000 and not (dump.problem and kernel)
    assert problems == {False, True}
