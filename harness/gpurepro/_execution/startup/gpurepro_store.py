"""Keeps torch.distributed's rendezvous on the loopback interface.

Told to serve 127.0.0.1, PyTorch's store listens on every interface, unless it is handed a socket.
A swept program's Python may be old and lack gpurepro, so this stands alone.
"""

from __future__ import annotations

import contextlib
import socket
import sys
from typing import Any

MODULE = "torch.distributed.rendezvous"


def keep_on_loopback() -> None:
    """Call this once MODULE is loaded."""
    rendezvous: Any = sys.modules[MODULE]
    store: Any = getattr(rendezvous, "TCPStore", object)

    def make_store(*given: Any, **named: Any) -> Any:
        names = ("host_name", "port", "world_size", "is_master")
        values = dict(zip(names, given), **named)  # noqa: B905 (an old Python has no `strict`)
        if values.get("is_master") and values.get("host_name") == "127.0.0.1" and values["port"]:
            # If the port is taken, PyTorch shares this process's earlier store, or says so itself.
            with contextlib.suppress(OSError):
                listener = socket.create_server(("127.0.0.1", values["port"]), backlog=1024)
                named["master_listen_fd"] = listener.detach()
        return store(*given, **named)

    if "master_listen_fd" in (store.__init__.__doc__ or "") and hasattr(socket, "create_server"):
        rendezvous.TCPStore = make_store
