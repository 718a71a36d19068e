"""The other ways in which a status is printed: sentences, and numbers from older releases."""

import re
from functools import cache

from gpurepro._model.statuses import Status, by_code, cuda_messages, names

# PyTorch's watchdog gives up on a collective without NCCL ever returning a status.
COLLECTIVE_TIMEOUT = Status("nccl", -1, "collective timeout")

# Beside the runtime's own: its earlier wordings, and what frameworks say in its place.
_CUDA = {
    2: (
        "out of memory allocating",
        "resource_exhausted: out of memory",
        "resource exhausted: out of memory",
        "oom when allocating tensor",
    ),
    3: ("cuda driver initialization failed",),
    4: ("unload of cuda runtime failed",),
    35: ("found no nvidia driver on your system", "nvidia driver on your system is too old"),
    46: ("cuda-capable devices are busy or unavailable",),
    100: ("no cuda gpus are available", "no cuda-capable device"),
    209: ("no kernel image is available",),
    700: ("illegal memory access",),
    715: ("illegal instruction",),
}
_OTHERS: dict[str, dict[int, tuple[str, ...]]] = {
    "cublas": {
        1: ("library was not initialized", "library not initialized", "not been initialized"),
        3: ("resource allocation failed",),
        7: ("an unsupported value or parameter was passed", "an invalid numeric value was used"),
        8: ("architectural feature absent from the device", "absent device architectural feature"),
        11: ("an access to gpu memory space failed",),
        13: ("the function failed to launch on the gpu", "the gpu program failed to execute"),
        14: ("an internal operation failed", "internal error"),
        15: ("the requested functionality is not supported",),
    },
    "cusolver": {
        1: ("not been initialized",),
        2: ("allocation failed",),
        3: ("invalid value",),
        6: ("execution failed",),
        7: ("internal error",),
    },
    "nccl": {
        1: ("unhandled cuda error",),
        2: ("unhandled system error",),
        3: ("internal error",),
        4: ("invalid argument",),
        5: ("invalid usage", "duplicate gpu detected", "multiple ranks are using the same gpu"),
        6: ("remote process exited or there was a network error",),
    },
}

# Most sentences are everyday phrases ("invalid argument"), and count only after words that name
# a GPU library as their speaker. A sentence with one of these in it needs no speaker.
_UNMISTAKABLE = (
    "illegal memory access",
    "an illegal instruction was",
    "unspecified launch failure",
    "device-side assert triggered",
    "no kernel image",
    "invalid device function",
    "invalid device ordinal",
    "invalid configuration argument",
    "too many resources requested",
    "the launch timed out",
    "out of memory allocating",
    "exhausted: out of memory",
    "oom when allocating",
    "nvidia driver on your",
    "ptx",
    "cuda",
    "gpu",
    "invalid resource handle",
    "uncorrectable",
    "peer access",
)


def needs_no_speaker(sentence: str) -> bool:
    """The runtime's longer sentences are its own, too."""
    long = len(sentence.split()) >= 6 and sentences()[sentence][0].library == "cuda"
    return long or any(words in sentence for words in _UNMISTAKABLE)


# The runtime renumbered its errors in CUDA 10.1. Where an old number was given a new meaning,
# the entry is here only if the new meaning is deprecated or all but never returned.
_OLD_CUDA = {
    6: 702,
    7: 701,
    8: 98,
    10: 101,
    11: 1,
    14: 205,
    15: 206,
    29: 4,
    30: 999,
    33: 400,
    38: 100,
    39: 214,
    40: 302,
    41: 303,
    42: 215,
    47: 200,
    48: 209,
    50: 704,
    51: 705,
    54: 216,
    59: 710,
    60: 711,
    61: 712,
    62: 713,
    63: 304,
    64: 217,
    70: 800,
    71: 801,
    72: 714,
    73: 715,
    74: 716,
    75: 717,
    76: 718,
    77: 700,
    78: 218,
    79: 219,
    80: 220,
    81: 221,
    82: 720,
}
_OLD_CUDNN = dict(
    enumerate((1001, 4003, 2000, 4000, 2001, 3007, 4006, 5000, 3000, 1005, 3008, 1006, 1007), 1)
) | {14: 1002}


def by_printed_number(library: str, number: int) -> Status | None:
    """The status behind a bare number in a log of unknown age."""
    old = {"cuda": _OLD_CUDA, "cudnn": _OLD_CUDNN}.get(library, {})
    code = old.get(number, number)
    return by_code(library, code) if code in names(library).values() else None


@cache
def sentences() -> dict[str, list[Status]]:
    """Each sentence in lower case and with its digits 0, and the statuses that it may stand for."""
    messages = reversed(cuda_messages().items())  # 200 shares its words with the rare 300
    cuda = {re.sub(r"\d", "0", text.lower().rstrip(".")): code for code, text in messages}
    cuda |= {text: code for code, texts in _CUDA.items() for text in texts}
    table = {text: [by_code("cuda", code)] for text, code in cuda.items()}
    for library, entries in _OTHERS.items():
        for code, texts in entries.items():
            for text in texts:
                table.setdefault(text, []).append(by_code(library, code))
    return table


@cache
def driver_words() -> dict[str, Status]:
    """Early PyCUDA spelled a driver status as its name in plain words: `launch failed`."""
    prefix = "CUDA_ERROR_"
    return {
        name.removeprefix(prefix).replace("_", " ").lower(): by_code("cuda", code)
        for name, code in names("cuda").items()
        if name.startswith(prefix)
    }
