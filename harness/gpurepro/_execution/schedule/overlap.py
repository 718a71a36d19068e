"""Letting a cell's trials overlap in the driver, but never in the case's own code.

Making and destroying a context is most of a short trial. So a trial may make its context early,
then wait for its turn; and its turn ends before its context is destroyed.
"""

import threading
from typing import Literal

from gpurepro._machine.leases import Lease

Stage = Literal["waiting", "running", "over"]


class Turn:
    def __init__(
        self, after: "Turn | None" = None, changed: threading.Condition | None = None
    ) -> None:
        self.after = after  # the turn that this one follows, until it is taken
        self.lease: Lease | None = None
        self.invites = False  # whether another may start early, and wait for this one
        self.wanted = True
        self._over = False
        self._changed = changed or threading.Condition()

    @property
    def stage(self) -> Stage:
        if self._over:
            return "over"
        return "waiting" if self.after and not self.after._over else "running"

    def hold(self, lease: Lease) -> None:
        self.lease = lease
        if self.after:  # no sooner, or the next could hold the slots that this one needs
            self.invite()

    def invite(self) -> None:
        with self._changed:
            self.invites = True
            self._changed.notify_all()

    def take(self) -> bool:
        """Waits for it. False if the trial is no longer wanted."""
        with self._changed:
            self._changed.wait_for(lambda: self.stage != "waiting" or not self.wanted)
            if self.wanted:
                self.after = None
            return self.wanted

    def cancel(self) -> None:
        """A turn that has been taken goes on."""
        with self._changed:
            self.wanted = self.after is None
            self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self._over = True
            self._changed.notify_all()
