"""Two users who share one GPU's lock folder."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from gpurepro._machine.gpus import Gpu
from gpurepro._machine.leases import Leases, Need
from gpurepro._model.problems import MachineProblem

# Takes one of the GPU's two slots, and says on each line of input whether it has been alone.
USER = """
import os, sys
from pathlib import Path
from gpurepro._machine.leases import Leases, Need
from gpurepro._machine.gpus import Gpu

def protected_regular(event, arguments):
    # The rule of fs.protected_regular, which a test must not switch on for the whole machine.
    if event == "open" and arguments[2] & os.O_CREAT and os.path.isfile(arguments[0]):
        if os.stat(arguments[0]).st_uid != os.getuid():
            raise PermissionError(13, "protected", arguments[0])

sys.addaudithook(protected_regular)
uid, folder = int(sys.argv[1]), Path(sys.argv[2])
os.setgroups([]), os.setgid(uid), os.setuid(uid), os.umask(0o077)
gpus = [Gpu("card", "GPU-0", "9.0", 10 << 30)]
with Leases(folder).take(lambda: gpus, Need(1, 1, False)) as held:
    for _ in sys.stdin:
        print(held.was_alone(), flush=True)
"""


def is_alone(user):
    print(file=user.stdin, flush=True)
    return user.stdout.readline().strip()


@pytest.mark.skipif(os.getuid() != 0, reason="only root can become other users")
@pytest.mark.parametrize("inside", ["", "made-by-the-first"])
def test_two_users_share_a_sticky_folder_and_see_each_other(project, inside):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # pytest's own is closed to others
        os.chmod(folder, 0o1777)

        def start(uid):
            return project.start("-c", USER, uid, Path(folder, inside), stdin=subprocess.PIPE)

        with start(60001) as first:
            assert is_alone(first) == "True"
            with start(60002) as second:
                assert (is_alone(second), is_alone(first)) == ("False", "False")
        with start(60002) as second:
            assert is_alone(second) == "True"


@pytest.mark.parametrize("name", ["GPU-0.0.lock", "GPU-0.last-lease"])
def test_a_link_in_the_lock_folder_is_not_written_through(tmp_path, name):
    (tmp_path / "mine").write_text("kept")
    (tmp_path / name).symlink_to("mine")
    lease = Leases(tmp_path).take(lambda: [Gpu("card", "GPU-0", "9.0", 1)], Need(1, 1, False))
    with pytest.raises(MachineProblem, match="GPUREPRO_LOCKS"), lease:
        pass
    assert (tmp_path / "mine").read_text() == "kept"
