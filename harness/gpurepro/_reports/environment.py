"""A recorded environment in the few lines that a bug report needs."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

_NOTABLE = re.compile(
    r"(cupy|jax)(-cuda.*)?|cuda-bindings|numba|numpy|torch|triton|nvidia-(nccl|cublas).*"
)


def environment_lines(environment: Mapping[str, Any]) -> list[str]:
    cards = Counter(
        f"{g['name']} (sm_{g['capability'].replace('.', '')})" for g in environment["gpus"]
    )
    gpus = ", ".join(f"{count} x {card}" for card, count in cards.items())
    driver = f"driver {environment['driver']}, CUDA {environment['cuda']}"
    libraries = [f"{k} {v}" for k, v in environment["libraries"].items() if _NOTABLE.fullmatch(k)]
    lines = [
        f"{gpus}, {driver}, MPS {'on' if environment['mps'] else 'off'}" if gpus else "no GPU used",
        f"{environment['system']}, Python {environment['python']}",
        ", ".join(libraries),
        " ".join(f"{name}={value}" for name, value in environment["settings"].items()),
    ]
    return list(filter(None, lines))
