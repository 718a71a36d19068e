import shutil
import sys
from pathlib import Path

import pytest


def pytest_configure(config):
    """The cases in program.py are data here, and would be reported as never running."""
    config.option.ignore = [*(config.option.ignore or ()), Path(__file__).with_name("program.py")]


@pytest.fixture(scope="module")
def user(shared_project):
    """The released program's project, on a machine that shows no GPU and has a silent sanitizer."""
    project = shared_project
    project.write("cases/test_it.py", "")
    shutil.copyfile(Path(__file__).with_name("program.py"), project.path / "cases/test_it.py")
    tool = """\
        #!/bin/sh
        while [ "${1#--}" != "$1" ]; do shift 2; done
        echo "========= COMPUTE-SANITIZER"
        "$@"
        status=$?
        echo "========= ERROR SUMMARY: 0 errors"
        exit $status
        """
    project.write("bin/compute-sanitizer", tool).chmod(0o755)
    (project.path / "bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (project.path / "bin/python").chmod(0o755)
    project.env["PATH"] = f"{project.path / 'bin'}:{project.env['PATH']}"
    project.env["CUDA_VISIBLE_DEVICES"] = ""
    return project
