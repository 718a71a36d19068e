"""Undoing what loggers and terminals do to a message: escapes, colours and padding."""

import re
from functools import lru_cache

# Stands for a line break that was escaped. It ends a message, but not a line of the file.
BREAK = b"\x1e"

# The \r of C:\src\reduce.cu is no escape.
_REST_OF_PATH = (
    rb"[\w.\\-]{0,200}+(?:(?<=\.[ch])|(?<=\.(?:cu|cc|py))|(?<=\.(?:cuh|[ch]pp|dll|exe)))"
)
# Each pattern begins with one fixed byte, so text without that byte costs only a quick search.
_ESCAPES = {
    # JSON, repr, logfmt and C. Each further layer of quoting adds backslashes.
    b"\\": re.compile(
        rb"""\\\\{0,31}+((?:n(?!ccl|vrtc)|[rt])(?!%s)|["'/]|e(?=\[)|0[0-3][0-7]"""
        rb"|(?:x|u00)[0-7][0-9a-fA-F]|u00[aA]0|u202[89])" % _REST_OF_PATH
    ),
    b"#": re.compile(rb"#(01[125]|033)"),  # syslog
    b"&": re.compile(rb"&#(1[03];|x0?[aAdD];)"),  # XML
    b"%": re.compile(rb"%(?:25)?([2-7][0-9A-F]|0[9ADad]|1B)"),  # URLs, and GitHub's annotations
    b"^": re.compile(rb"\^([JM]|\[(?=\[))"),  # cat -v
}
_LETTERS = {b"n": 10, b"r": 13, b"t": 9, b"e": 27, b"J": 10, b"M": 13, b"[": 27}
_TERMINAL = re.compile(
    rb"\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\(B)"
)
# Zeros that pad or separate text. The others are UTF-16 or UTF-32 that was added to an ASCII log.
_PADDING = re.compile(rb"\0(?:\0{3,}|(?<=[^\0]{2}\0)(?=[^\0]{2}))")


def unescaped(text: bytes) -> bytes:
    """The text as the program meant it, with the same number of real line breaks."""
    if b"\0" in text:
        text = _PADDING.sub(BREAK, text).replace(b"\0", b"")
    for start, pattern in _ESCAPES.items():
        if start in text:
            parts = pattern.split(text)  # several times quicker than sub() with a function
            parts[1::2] = map(_character, parts[1::2])
            text = b"".join(parts)
    if b"\xc2" in text:  # from a log that was copied off a web page
        text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ")
    return uncoloured(text)


def uncoloured(text: bytes) -> bytes:
    return _TERMINAL.sub(b"", text) if b"\x1b" in text else text


@lru_cache(maxsize=1024)
def _character(escape: bytes) -> bytes:
    if len(escape) == 1:
        code = _LETTERS.get(escape, escape[0])
    elif escape.endswith(b";"):
        code = ord("\n")
    elif len(escape) == 3 and escape.isdigit():
        code = int(escape, 8)
    else:
        code = int(escape.lstrip(b"xu"), 16)
    if code in (0, ord("\n"), ord("\r"), 0x2028, 0x2029):
        return BREAK
    return chr(code).encode()
