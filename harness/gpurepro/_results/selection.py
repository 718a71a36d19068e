"""Which cells a run left out on purpose."""

from gpurepro._results.run import Run


def function_of(cell_id: str) -> str:
    path, separator, name = cell_id.partition("::")
    return path + separator + name.partition("[")[0]


class LeftOut:
    """A run that recorded no selection left nothing out on purpose."""

    def __init__(self, run: Run) -> None:
        selection = run.about.get("selection", {})
        self.paths: list[str] = selection.get("paths", [])  # with none, every path was asked for
        self.deselected: set[str] = set(selection.get("deselected", ()))  # cells and functions
        self._other_shards = {cell.id for cell in run.other_shards}

    def __contains__(self, cell_id: str) -> bool:
        if cell_id in self._other_shards or self.deselected & {cell_id, function_of(cell_id)}:
            return True
        return bool(self.paths) and not any(_is_within(cell_id, path) for path in self.paths)


def _is_within(cell_id: str, path: str) -> bool:
    return cell_id == path or cell_id.startswith((f"{path}/", f"{path}::", f"{path}["))
