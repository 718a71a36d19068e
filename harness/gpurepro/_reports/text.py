"""Keeping text from cases and logs as text, wherever it is shown."""

import re

_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)

_TERMINAL_CODE = re.compile(
    r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|[()][0-9A-B]|[78])"
)


def printable(text: str) -> str:
    """Spells out what would steer a terminal or break XML. Tabs and newlines stay."""
    if text.isascii() and text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def uncoloured(text: str) -> str:
    """A program's output without its colours, links and cursor movements."""
    return printable(re.sub(r"\r+\n?", "\n", _TERMINAL_CODE.sub("", text)))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markdown(text: str) -> str:
    # An underscore inside a word starts no emphasis, and case names are full of them.
    return re.sub(r"[\\`*\[\]<>|&~$#!]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{printable(text)}\n{fence}"


def spreadsheet(text: str) -> str:
    """A leading quote stops a spreadsheet from running the field as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
