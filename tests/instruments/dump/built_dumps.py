"""Core dumps built around a real cubin, to the layout in cudacoredump.h. No GPU wrote them."""

import ctypes
import functools
import io
import struct

from elftools.elf.elffile import ELFFile

from gpurepro._emulator.cuda import compiler

SOURCE = """\
__device__ __forceinline__ int fetch(int* from) {
    return *from;
}
namespace ops {
template <class T> __global__ void gather(T* to, T* from) {
    int value = fetch(from + threadIdx.x);
    to[value] = 7;
}
template __global__ void gather<int>(int*, int*);
}
extern "C" __global__ void check(int* flag) {
    assert(*flag < 4);
    *flag = 0;
}
extern "C" __global__ void spin(volatile int* flag) {
    while (!*flag) {}
}
"""
GATHER = "_ZN3ops6gatherIiEEvPT_S2_"
BASE, DRIVERS_CODE = 0x7F0000100000, 0x7E0000000100
LOAD, STORE, CALL = 0x981, 0x986, 0x343  # the low 12 bits of an sm_90 instruction
# The bytes in a row of each table. The last is a driver that is newer than any header.
DEVICES, CONTEXTS, SMS, GRIDS, BLOCKS, WARPS, LANES, MODULES = range(9, 17)
ROW_SIZES = {
    470: {DEVICES: 80, SMS: 8, GRIDS: 104, BLOCKS: 24, WARPS: 32, LANES: 48},
    535: {DEVICES: 80, SMS: 8, GRIDS: 120, BLOCKS: 40, WARPS: 40, LANES: 48},
    580: {DEVICES: 88, SMS: 48, GRIDS: 136, BLOCKS: 56, WARPS: 64, LANES: 56},
    999: {DEVICES: 200, SMS: 104, GRIDS: 256, BLOCKS: 72, WARPS: 120, LANES: 96},
}


@functools.cache
def cubin(path="kernels.cu", line_information=True):
    nvrtc, program, size = compiler.library(), ctypes.c_void_p(), ctypes.c_size_t()
    flags = [b"-arch=sm_90", *[b"-lineinfo"] * line_information]
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), SOURCE.encode(), path.encode(), 0, None, None)
    assert not nvrtc.nvrtcCompileProgram(
        program, len(flags), (ctypes.c_char_p * len(flags))(*flags)
    )
    nvrtc.nvrtcGetCUBINSize(program, ctypes.byref(size))
    nvrtc.nvrtcGetCUBIN(program, image := ctypes.create_string_buffer(size.value))
    return Relocated(image.raw)


class Relocated:
    """A cubin with each function at an address, in its sections, symbols and debugging tables."""

    def __init__(self, image):
        elf, self.image = ELFFile(io.BytesIO(image)), bytearray(image)
        self.entries, self._code, addresses = {}, {}, {}
        for index, section in enumerate(elf.iter_sections()):
            if section.name.startswith(".text."):
                name, addresses[index] = section.name[6:], BASE + 0x1000 * index
                self.entries[name], self._code[name] = addresses[index], section.data()
                self._put(elf["e_shoff"] + 64 * index + 16, addresses[index])
        table = elf.get_section_by_name(".symtab")
        values = [s["st_value"] + addresses.get(s["st_shndx"], 0) for s in table.iter_symbols()]
        for index, value in enumerate(values):
            self._put(table["sh_offset"] + 24 * index + 8, value)
        for section in elf.iter_sections("SHT_RELA"):
            target = elf.get_section(section["sh_info"])
            for each in section.iter_relocations() if "debug" in target.name else ():
                value = values[each["r_info_sym"]] + each["r_addend"]
                self._put(target["sh_offset"] + each["r_offset"], value)

    def _put(self, offset, value):
        struct.pack_into("<Q", self.image, offset, value)

    def address_of(self, kernel, opcode):
        words = [low & 0xFFF for low, _ in struct.iter_unpack("<QQ", self._code[kernel])]
        return self.entries[kernel] + 16 * words.index(opcode)


class _File:
    def __init__(self, driver):
        self._sizes, self._strings = ROW_SIZES[driver], bytearray(b"\0")
        self._headers, self._body = [[0] * 10], bytearray(64)

    def string(self, text):
        self._strings += text.encode() + b"\0"
        return len(self._strings) - len(text) - 1

    def add(self, name, kind, rows, link=0, info=0):
        """`rows` is a list for a table, and bytes otherwise. Returns the section's index."""
        size = self._sizes.get(kind, len(rows[0]) if rows else 0) if type(rows) is list else 0
        data = b"".join(row.ljust(size, b"\0")[:size] for row in rows) if size else bytes(rows)
        place = [len(self._body), len(data), link, info, 1, size]
        self._headers.append([self.string(f".cudbg.{name}"), 0x80000000 + kind, 0, 0, *place])
        self._body += data + bytes(-len(data) % 8)
        return len(self._headers) - 1

    def finish(self):
        for name in (self.string(".strtab"), self.string(".shstrtab")):
            self._headers.append([name, 3, 0, 0, len(self._body), len(self._strings), 0, 0, 1, 0])
        self._body += self._strings + bytes(-len(self._strings) % 8)
        count, names = len(self._headers), len(self._headers) - 1
        if count >= 0xFF00:
            self._headers[0][5:7], count, names = (count, names), 0, 0xFFFF
        fields = (4, 0xBE, 1, 0, 0, len(self._body), 0, 64, 0, 0, 64, count, names)
        self._body[:64] = struct.pack("<16sHHIQQQI6H", b"\x7fELF\2\1\1\x33\7", *fields)
        return bytes(self._body) + b"".join(struct.pack("<IIQQQQIIQQ", *h) for h in self._headers)


def build(
    code, kernel=None, opcode=LOAD, exception=0, *, driver=580, recorded_by="lane", memory=0, pad=0
):
    """With `kernel`, thread (37, 0, 0) of block (5, 1, 0) is at that instruction of it.

    For an exception, another kernel runs on an earlier SM, and the thread has healthy neighbours.
    `recorded_by` is lane, warp or sm: the smallest unit that still knows of the exception.
    """
    file, pack = _File(driver), struct.pack
    names = [file.string(each) for each in ("Built GPU", "GH100", "sm_90")]
    device = pack("<3Q15I", *names, 0, 1, 0, 2, 64, 32, 255, 8, 9, 0, 16, 0, 63, 8, 16)
    devices = file.add("devtbl", DEVICES, [device])
    contexts = file.add("ctxtbl.dev0", CONTEXTS, [pack("<4Q2I", 1, 0, 0, 0, 0, 1)], devices)
    modules = file.add("modtbl.dev0.ctx0", MODULES, [pack("<Q", 2)], contexts)
    file.add("relfimg.dev0.ctx0", 7, code.image, modules)
    if memory:
        file.add("global.0", 2, bytes(memory))
    address = code.address_of(kernel, opcode) if kernel else 0
    running = [("spin", code.address_of("spin", LOAD), 0)] * bool(exception)
    running += [(kernel, address, exception)] * bool(kernel and recorded_by != "sm")
    grids = [
        pack(
            "<7Q10I", 10 + n, 1, 3 + n, code.entries[name], 2, 0, 0, 2, 0, 2, 32, 8, 2, 1, 64, 1, 1
        )
        for n, (name, _, _) in enumerate(running)
    ]
    file.add("gridtbl.dev0", GRIDS, grids, devices)
    is_known = bool(exception) and opcode != CALL
    rows = [pack("<I", 0), pack("<4IQ", 1, 0, exception, is_known, address * is_known)]
    sms = file.add("smtbl.dev0", SMS, rows, devices)
    for sm, (_, at, error) in enumerate(running):
        blocks = file.add(f"ctatbl.dev0.sm{sm}", BLOCKS, [pack("<Q3I", 10 + sm, 5, 1, 0)], sms, sm)
        threads = [36, 37] if error and recorded_by == "lane" else [37]
        mask, in_call = sum(1 << each % 32 for each in threads), bool(error) and opcode == CALL
        known = bool(error) and is_known
        warp = pack("<Q7I", at * known, 0, mask, mask, 0, known, 0, 32)
        warps = file.add(f"wptbl.dev0.sm{sm}.cta0", WARPS, [warp], blocks)
        pc = DRIVERS_CODE if in_call else at + 16 * known  # a warp runs on after its exception
        own = {37: error * (recorded_by == "lane")}
        rows = [
            pack("<2Q7I", pc, pc & 0xFFF, x % 32, x, 0, 0, own.get(x, 0), in_call, 0)
            for x in threads
        ]
        lanes = file.add(f"lntbl.dev0.sm{sm}.cta0.wp0", LANES, rows, warps)
        for number in range(len(threads)):
            lane = f"dev0.sm{sm}.cta0.wp0.ln{number}"
            file.add(f"regs.{lane}", 5, bytes(4 * 32), lanes, number)
            file.add(f"pred.{lane}", 17, bytes(4 * 8), lanes, number)
            if in_call:
                frame = pack("<2Q2I", (at + 16) & 0xFFF, at + 16, 0, 0)
                file.add(f"bt.{lane}", 8, [frame], lanes, number)
    for _ in range(pad):
        file.add("regs", 5, b"")
    return file.finish()
