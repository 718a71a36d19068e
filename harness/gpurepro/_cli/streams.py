"""Standard output and error that outlive their reader, as in `gpurepro run | head`."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO


class _Stream:
    """After a write has failed it drops the rest, so that a run still finishes its folder."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return len(text) if self.failure else self._stream.write(text)
        except OSError as error:
            self.failure = error
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self.failure = error

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Exits with 3 if output was lost: any other status would vouch for a report nobody got."""
    originals = {name: stream for name in ("stdout", "stderr") if (stream := getattr(sys, name))}
    streams = {name: _Stream(stream) for name, stream in originals.items()}
    vars(sys).update(streams)
    try:
        yield
    finally:
        for stream in streams.values():
            stream.flush()
        failed = [stream for stream in streams.values() if stream.failure]
        for stream in failed:
            if stream.failure and not isinstance(stream.failure, BrokenPipeError):
                print(f"gpurepro: cannot print: {stream.failure.strerror}", file=sys.stderr)
            # Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        vars(sys).update(originals)
        if failed:
            sys.exit(3)
