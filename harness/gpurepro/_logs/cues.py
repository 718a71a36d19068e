"""A quick search for the places in a large text where the slow rules could match at all."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from gpurepro._logs import messages, phrases, rules

# Every rule in `messages`, `sanitizer` and `xids` needs one of these, a name or a sentence.
_PATTERNS = (
    re.compile(rb"xid(?: \(|=|:? 0)"),
    *(
        re.compile(
            library
            + rb"\w{0,60}+(?:(?<=error)|(?<=failure)|(?<=failed)|(?:\(\))?"
            + rb"(?: runtime| driver| api| call| kernel| launch)*+ (?:error|fail|returned))"
        )
        for library in (rb"cu(?=[a-z]{2})", b"nccl")
    ),
)
_WORDS = (
    *(b"========= ", b"invalid __", b"invalid managed", b"uninitialized _", b"uninitialized m"),
    *(b"] assertion", b"], assertion", b"on entry to", b"watchdog caught", b"success (0"),
    *(b"success(0", b"cudaerror_t 0", b"nvrtc error", b"nvrtc fail"),
)
_SMALL = 1 << 15  # below this, searching for each word is quicker than importing NumPy
_BITS = 20


def cues(shape: bytes, with_rules: bool) -> Iterator[int]:
    """In no particular order."""
    for pattern in _PATTERNS:
        yield from (match.start() for match in pattern.finditer(shape))
    for word in _words(with_rules) if len(shape) < _SMALL else _likely_words(shape, with_rules):
        at = shape.find(word)
        while at >= 0:
            yield at
            at = shape.find(word, at + len(word))


@cache
def _words(with_rules: bool) -> tuple[bytes, ...]:
    names = {name[:9] if name.startswith("cuda") else name for name in messages.lower_names()}
    names.update(phrases.sentences(), rules.cue_words() if with_rules else ())
    return (*_WORDS, *sorted(text.encode() for text in names))


def _likely_words(shape: bytes, with_rules: bool) -> list[bytes]:
    """One pass notes each aligned four bytes of the text, which rules out nearly every word."""
    import numpy as np

    present = np.zeros(1 << _BITS, bool)
    present[_hashes(shape)] = True
    possible = present[_word_hashes(with_rules)].all(axis=2).any(axis=1)
    return [word for word, keep in zip(_words(with_rules), possible, strict=True) if keep]


@cache
def _word_hashes(with_rules: bool) -> Any:
    """By word, then by each of the four ways that it can lie across the alignment."""
    # Each way is repeated or cut to eight fours, so that all words are hashed in one call.
    ways = (word[i:] for word in _words(with_rules) for i in range(4))
    return _hashes(b"".join((way[: len(way) // 4 * 4] * 8)[:32] for way in ways)).reshape(-1, 4, 8)


def _hashes(text: bytes) -> Any:
    import numpy as np

    fours = np.frombuffer(text, np.uint32, len(text) // 4)
    return (fours * np.uint32(0x9E3779B1)) >> np.uint32(32 - _BITS)
