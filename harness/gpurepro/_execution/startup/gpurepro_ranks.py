"""Lets a supervisor ask a PyTorch process, after a missed deadline, where it is stuck.

A swept program's Python may be old and lack gpurepro, so this stands alone. The process sends
lines of JSON, and between them its stacks, which faulthandler writes even if the GIL is held.
"""

from __future__ import annotations

import _socket
import _thread
import contextlib
import faulthandler
import json
import os
import signal
import sys
from typing import Any

MODULE = "torch.distributed.distributed_c10d"  # which `import torch` loads
STACKS_SIGNAL = signal.SIGRTMIN + 6


def report_to(address: str) -> None:
    """Call this once MODULE is loaded."""
    c10d: Any = sys.modules[MODULE]
    reporter = _Reporter(address, c10d)
    reporter.connect()
    if original := getattr(c10d, "_update_default_pg", None):

        def update_default_group(group: Any) -> None:
            original(group)
            if group is not None:
                reporter.announce(group.rank())

        c10d._update_default_pg = update_default_group


class _Reporter:
    """Whatever goes wrong here only costs the supervisor an answer."""

    def __init__(self, address: str, c10d: Any) -> None:
        self._address, self._c10d = address, c10d
        self._connected_in = self._answering_in = 0  # process ids, since a rank may be a fork

    def connect(self) -> None:
        self._connected_in = os.getpid()
        self._link = _socket.socket(_socket.AF_UNIX)
        with contextlib.suppress(OSError):
            self._link.setblocking(False)  # so that a full queue refuses, and does not wait
            self._link.connect(self._address)
            self._link.setblocking(True)
            faulthandler.register(STACKS_SIGNAL, self._link)
            self._send({})

    def announce(self, rank: int) -> None:
        if self._connected_in != os.getpid():
            self.connect()
        with contextlib.suppress(OSError, RuntimeError):
            self._send({"rank": rank})
            if self._answering_in != os.getpid():
                self._answering_in = os.getpid()
                _thread.start_new_thread(self._answer, ())  # one that `threading` does not list

    def _answer(self) -> None:
        with contextlib.suppress(Exception):
            if self._link.recv(1):
                self._send({"flight": self._flight_record()})

    def _flight_record(self) -> dict[str, Any]:
        native, world = sys.modules["torch"]._C._distributed_c10d, self._c10d._world
        names = ("_dump_nccl_trace_json", "_dump_fr_trace_json")  # the second is for Gloo
        dumps = [json.loads(getattr(native, name)()) for name in names if hasattr(native, name)]
        groups = {name: list(world.pg_group_ranks[pg]) for pg, name in world.pg_names.items()}
        return {"groups": groups, "entries": [e for d in dumps for e in d.get("entries", ())]}

    def _send(self, message: dict[str, Any]) -> None:
        self._link.sendall(f"{json.dumps(message)}\n".encode(), _socket.MSG_NOSIGNAL)
