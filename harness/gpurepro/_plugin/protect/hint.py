"""The one line that a project without the option gets, after a sticky error."""

import re
from collections.abc import Iterable
from typing import Any

_MAY_BE_CUDA = re.compile("cuda", re.IGNORECASE)


def hint_for(reports: Iterable[Any]) -> str | None:
    for report in reports:
        crash = getattr(report.longrepr, "reprcrash", None)
        message = crash.message[:4000] if crash else ""
        is_case = any(name == "verdict" for name, _ in getattr(report, "user_properties", ()))
        if is_case or message.startswith(("assert", "AssertionError")):
            continue
        if _MAY_BE_CUDA.search(message):
            from gpurepro._logs.messages import status_in

            if (status := status_in(message)) and status.sticky:
                return (
                    f"gpurepro: {status.name} poisons the CUDA context, so later failures may only "
                    "repeat it; --gpurepro-protect gives the rest a new process."
                )
    return None
