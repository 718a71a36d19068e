"""Which rank a line of a job's output belongs to."""

import re
from functools import lru_cache
from pathlib import PurePath

_HEAD = 400  # a prefix is near the start, even behind a CI system's own
_ZEROS = str.maketrans("123456789", "0" * 9)
_N = r"(\d{1,6})(?!\.?\d)"

# The surest form comes first, because launchers nest: under `srun --label torchrun`, the label
# counts nodes and PyTorch's prefix counts ranks. NCCL's `host:pid:tid [3]` is a device, not a rank.
_FORMS = tuple(
    re.compile(form.replace("<N>", _N))
    for form in (
        r"\[rank<N>\]",  # PyTorch, always the global rank
        # A launcher's report is about the rank that it names, whoever printed it.
        r"\brank +: <N> \(local_rank: ",  # torchrun's summary
        r"\bProcess <N> terminated with ",  # torch.multiprocessing.spawn
        r"\bprocess rank <N> with PID",  # Open MPI
        r"\bMPI_ABORT was invoked on rank <N>",
        r"\(rank <N> in comm \d+\)",  # MPICH
        r"\bMPI_Abort\(.{1,40}\) - process <N>",
        r"\bRANK <N> PID \d+ RUNNING AT",  # Intel MPI
        r"\brank <N> (?:died from signal|exited with code)",  # Cray PALS
        r"\bsrun: error: \S+ tasks? <N>",
        r"\[rank: <N>\]",  # Lightning
        r"\[(?:\d+,)?<N>\](?:\[[^\]]*\])?<std(?:out|err|diag)>",  # mpirun --tag-output, horovodrun
        r"\[[\w.-]+@\d+,<N>\]<std(?:out|err|diag)>",  # the same in Open MPI 5
        r"\[<N>\]PETSC ERROR",
        r"\(\w*Worker\w* (?:pid=\d+, (?:ip=[\d.]+, )?)?rank=<N>",  # vLLM, Ray
        # vLLM and SGLang give a place on each axis. That is the rank if the outer ones are 0.
        r"\(Worker_(?:[DP]P0_)*[TP]P<N>(?:_(?:EP|DCP)\d+)* pid=",
        r"\(Worker_DP<N>(?:_EP\d+)? pid=",
        r"\[[\d: .,-]+ (?:[DP]P0 )*TP<N>(?: EP\d+)?\]",
        # PyTorch numbers ranks within a group, and only group 0 has them all.
        r"\[PG (?:ID )?0 (?:PG GUID \S+ |\(default_pg\) ?)?Rank <N>\]",
        r"(?i)\[(?:global[ _])?rank[ :=_-]{0,2}<N>(?:/\d+)?\]",
        r"""(?i)[{,] ?["'](?:global_)?rank["']: ?["']?<N>""",  # a JSON logger
        r"(?i)(?:^|[\]|] ?| - )(?:global[ _])?rank[ :=_]{0,2}<N>(?:/\d+)?(?::| ?\|| - | \[)",
        r"^ {0,4}<N>: ",  # srun --label, jsrun, flux run --label-io
        r"^[a-z][\w-]*\d[\w.-]* <N>: ",  # Cray's mpiexec --label, after the host
        r"^\[<N>\] (?!\+|\d+$)",  # mpiexec -prepend-rank
        # torchrun knows only the rank within a node here, which is the rank if there is one node.
        r"\[default<N>\]:",
        r"\(exitcode: -?\d+\) local_rank: <N>",
    )
)
_FILE = re.compile(rf"(?i)(?<![a-z])(?<!local_)(?<!node_)(?:rank[._-]?|workerlog\.){_N}")
_FOLDER = re.compile(rf"(?:^|/)(?:attempt_\d+/|rank[._-]?){_N}/[^/]+$")


def rank_of(line: str) -> int | None:
    """The rank that printed the line, or that a launcher reports on in it. None if it does not say.

    Give it one line, without colour codes.
    """
    head = line[:_HEAD]
    for form in _forms_for(head.translate(_ZEROS)):
        if found := form.search(head):
            return int(found[1])
    return None


@lru_cache(maxsize=256)
def _forms_for(shape: str) -> list[re.Pattern[str]]:
    """Many ranks print the same line but for its digits, so the forms are narrowed down once."""
    return [form for form in _FORMS if form.search(shape)]


def rank_of_file(path: str) -> int | None:
    """From a name such as `rank3.log`, or the folders that torchrun and mpirun give each rank."""
    found = _FILE.search(PurePath(path).name) or _FOLDER.search(path)
    return int(found[1]) if found else None
