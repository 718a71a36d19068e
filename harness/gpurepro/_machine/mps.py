"""Finding an MPS daemon without the driver's help. Driver 535 has no attribute for it."""

import socket
from collections.abc import Mapping
from pathlib import Path

PIPE_DIRECTORY = "CUDA_MPS_PIPE_DIRECTORY"


def daemon_is_running(environment: Mapping[str, str | None]) -> bool:
    """A process uses MPS if a daemon holds `control` in its pipe directory when CUDA starts."""
    control = Path(environment.get(PIPE_DIRECTORY) or "/tmp/nvidia-mps", "control")
    try:
        if not control.is_socket():
            return control.exists()
        # A killed daemon leaves its socket behind. A datagram socket tells that from a live one
        # without reaching the daemon: the kernel answers "refused" or "wrong type".
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as caller:
            caller.connect(str(control))
    except (ConnectionRefusedError, PermissionError):
        return False
    except OSError:
        pass
    return True
