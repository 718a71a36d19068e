"""What gpurepro needs to know of a GPU framework. Nothing here imports one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Framework:
    """The functions take the imported package, and a device's number."""

    name: str  # as it is imported
    siblings: tuple[str, ...] = ()  # other top-level packages that come with it
    safe_imports: tuple[str, ...] = ()  # slow modules that a GPU trial's fork server may import
    forks: bool = False  # whether a case that imports it may be forked after that import
    is_emulated: bool = False
    # Unless they are set, a case gets these, so that it leaves room for other trials.
    shares_gpu_variables: Mapping[str, str] = field(default_factory=dict)
    pool_off_variables: Mapping[str, str] = field(default_factory=dict)
    pool_off_statement: str | None = None  # to run after its import, where it has no variable
    needs_pool: Mapping[str, str] = field(default_factory=dict)  # a method, and its feature
    use_device: Callable[[Any, int], None] | None = None  # where it must make the context itself
    bytes_in_use: Callable[[Any, int], int] | None = None  # of the memory that its pool holds
    is_capturing: Callable[[Any], bool] | None = None  # a graph, on its current stream
    # The address and size of each block that its pool holds and that nothing uses.
    cached_blocks: Callable[[Any, int], Iterable[tuple[int, int]]] | None = None
