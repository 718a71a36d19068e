"""The body's signal handlers, which run between any two lines of the main thread, ours included."""

import signal
import threading
from collections.abc import Callable
from typing import Any


class SignalHandlers:
    def __init__(self) -> None:
        self.interruption: BaseException | None = None  # raised by one before it was silenced
        self._on_child: Any = None

    def silence(self) -> None:
        """Call it once the body has failed, and again if a handler interrupts it."""
        if threading.current_thread() is not threading.main_thread():
            return
        self._on_child = self._on_child or signal.getsignal(signal.SIGCHLD)
        for number in signal.valid_signals() - {signal.SIGINT}:
            if callable(signal.getsignal(number)):
                signal.signal(number, lambda *_: None)

    def complaint_about(self, a_child_died: Callable[[], bool]) -> BaseException | None:
        """What the SIGCHLD handler raises for a child that was dying when the body failed.

        That death came first. PyTorch reports a data loader's crashed worker in this way, and
        the body may have noticed no more than a broken connection.
        """
        if not callable(self._on_child) or not a_child_died():
            return None
        try:
            self._on_child(signal.SIGCHLD, None)
        except BaseException as error:
            return error
        return self.interruption
