"""The reader, on dumps that are built around a real cubin."""

import random
import re
import shutil
import subprocess

import pytest
from built_dumps import CALL, GATHER, LOAD, ROW_SIZES, SOURCE, STORE, build, cubin
from dump_bytes import damage, read
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._instruments.dump import cupy_sources
from gpurepro._instruments.dump.wording import Wording
from gpurepro._instruments.kernel_names import demangled, shortened

WHERE = "block (5, 1, 0), thread (37, 0, 0)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumps")
    (folder / "kernels.cu").write_text(SOURCE)
    return folder


@pytest.fixture(scope="module")
def code(folder):
    return cubin(str(folder / "kernels.cu"))


def note(folder, data):
    return Wording(folder, str(folder)).exception(read(folder, data)).note


@pytest.mark.parametrize("driver", ROW_SIZES)
def test_it_gives_the_faulting_thread_whatever_the_size_of_rows(folder, code, driver):
    assert note(folder, build(code, GATHER, STORE, 14, driver=driver)) == (
        f"GPU dump: illegal address in kernel ops::gather<int>, {WHERE}, "
        "at kernels.cu:7: `to[value] = 7;`."
    )


@pytest.mark.parametrize(
    ("arguments", "recorded_by", "expected"),
    [
        ((GATHER, LOAD, 6), "lane", "at kernels.cu:2: `return *from;`"),
        (("check", CALL, 12), "lane", f"assertion in kernel check, {WHERE}, near kernels.cu:12"),
        ((GATHER, STORE, 14), "warp", f"gather<int>, {WHERE}, at kernels.cu:7"),
        ((GATHER, STORE, 14), "sm", "illegal address in kernel ops::gather<int>, at kernels.cu:7"),
        (("check", CALL, 12), "sm", "failed assertion in an unknown kernel."),
        ((GATHER, STORE, 99), "lane", "exception 99 in kernel ops::gather<int>"),
    ],
)
def test_it_says_as_much_as_the_dump_holds(folder, code, arguments, recorded_by, expected):
    assert expected in note(folder, build(code, *arguments, recorded_by=recorded_by))


def test_an_old_driver_that_lost_the_warp_blames_no_bystander(folder, code):
    dump = read(folder, build(code, GATHER, STORE, 14, recorded_by="sm", driver=535))
    text, kernel, _ = Wording(folder, "").exception(dump)
    assert kernel is None and "names no exception" in text


def test_the_kernel_needs_no_line_information_and_no_small_file(folder):
    data = build(cubin(line_information=False), GATHER, STORE, 14, pad=70_000)
    assert note(folder, data) == f"GPU dump: illegal address in kernel ops::gather<int>, {WHERE}."


def test_the_gpu_is_called_idle_only_if_every_process_shows_that(folder, code):
    idle, stuck, cut = (read(folder, d) for d in (build(code), build(code, "spin"), b"\x7fELF"))
    hang = Wording(folder, str(folder)).hang
    assert "was idle" in hang([idle, idle], 0).note
    for dumps, missing in (([idle], 1), ([idle, cut], 0), ([], 0)):
        assert "is unknown" in hang(dumps, missing).note
    text, kernel, _ = hang([idle, stuck], 0)
    assert kernel == "spin" and "at kernels.cu:16: `while (!*flag) {}`" in text


def test_cupys_line_comes_from_the_source_that_it_was_given(tmp_path, monkeypatch):
    compiler = type(random)("cupy.cuda.compiler")
    compiler._compile_module_with_cache = lambda source, options, *, arch: (options, arch)
    monkeypatch.setitem(cupy_sources.sys.modules, compiler.__name__, compiler)
    cupy_sources.keep_sources(str(tmp_path))
    for source in (SOURCE, "another kernel\n" * 20):
        assert compiler._compile_module_with_cache(source, ("-G",), arch=90) == (("-G",), 90)
    data = build(cubin("/tmp/gone/0a1b.cubin.cu"), GATHER, STORE, 14)
    assert note(tmp_path, data).endswith("at line 7 of its source: `to[value] = 7;`.")
    compiler._compile_module_with_cache("\n" + SOURCE, (), arch=90)  # either could be meant
    assert note(tmp_path, data).endswith("at line 7 of its source.")


def test_a_long_name_keeps_its_outer_arguments():
    symbol = (
        "_ZN2at6native24index_elementwise_kernelILi128ELi4EZNS0_16gpu_index_kernelIZNS0_17index_"
        "kernel_implINS0_10OpaqueTypeILi1EEEEEvRNS_18TensorIteratorBaseEN3c108ArrayRefIlEESA_EUlPc"
        "PKclE_EEvS7_SA_SA_RKT_bEUliE_EEvlT1_"
    )
    assert shortened(demangled(symbol)) == (
        "at::native::index_elementwise_kernel<128, 4, "
        "at::native::gpu_index_kernel<...>(...)::{lambda(...)#1}>"
    )


@given(st.floats(0, 1, exclude_max=True))
def test_a_cut_dump_gets_a_message(folder, code, share):
    data = build(code, GATHER, STORE, 14)
    assert re.search("dump is (cut short|empty)", note(folder, data[: int(share * len(data))]))


def test_no_damage_makes_it_raise(folder, code):
    sound = [build(code, GATHER, STORE, 14), build(code, "check", CALL, 12), build(code, "spin")]
    chance, words, kinds = random.Random(0), Wording(folder, str(folder)), set()
    for _ in range(600):
        data = bytearray(chance.choice(sound))
        damage(data, chance, chance.choice([1, 10, 100]))
        dump = read(folder, data)
        kinds.add("unread" if dump.problem else bool(dump.places and dump.places[0].lines))
        for text, kernel, _ in (words.exception(dump), words.hang([dump], 0)):
            assert 0 < len(text.encode()) < 10_000 and not (dump.problem and kernel)
    assert kinds == {"unread", False, True}


@pytest.mark.skipif(not shutil.which("cuda-gdb"), reason="needs cuda-gdb, which needs no GPU")
@pytest.mark.parametrize(
    "arguments", [(GATHER, STORE, 14), (GATHER, LOAD, 6), ("check", CALL, 12), ("spin",)]
)
def test_cuda_gdb_reads_a_built_dump_as_we_do(folder, code, arguments):
    (place,) = read(folder, build(code, *arguments)).places
    command = [
        "cuda-gdb",
        "-nx",
        "-batch",
        "-ex",
        f"target cudacore {folder}/gpu.dump",
        "-ex",
        "bt",
    ]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert f"block{place.block},thread{place.thread}".replace(" ", "") in said.replace(" ", "")
    name, line = re.search(r"(\S+?)(?:\(int|<<<).*?kernels.cu:(\d+)", said).groups()
    assert (name, int(line)) == (demangled(place.symbol), place.lines[-1][1])
