"""A fork must run the destructors that plain Python runs at its exit, and raise no false alarm."""

import sys

import pytest

HEADER = """
import copyreg, functools, os, threading, time, typing, warnings
class Bomb:
    def __del__(self): explode()
def explode(abort=os.abort): abort()
"""
HOOK = "copyreg.pickle(complex, lambda number: ())"
FOR_EVER = "import ctypes; ctypes.pythonapi.Py_IncRef(ctypes.py_object(explode))"
ENDINGS = {
    "annotated": "kept = Bomb(); typing.Optional[Bomb]",
    "class_attribute": "Bomb.only = Bomb(); typing.Optional[Bomb]",
    "pickling_hook": f"kept = Bomb(); {HOOK}",
    "warning_hook": "kept = Bomb(); warnings.showwarning = lambda *_: None",
    "in_a_cycle": f"kept = [Bomb()]; kept.append(kept); {HOOK}",
    "cached": f"get = functools.cache(lambda: Bomb()); get(); {HOOK}",
    "helper_comes_later": f"del explode; kept = Bomb(); explode = os.abort; {HOOK}",
    "used_by_a_daemon": """
kept, begun = Bomb(), threading.Event()
threading.Thread(target=lambda: (begun.set(), time.sleep(60)), daemon=True).start()
begun.wait()
""",
    "harmless": f"kept = [object()]; {HOOK}",
}
CLEAN = {"used_by_a_daemon", "harmless"}
EXPECTED = {name: "pass" if name in CLEAN else "crash:SIGABRT" for name in ENDINGS}


@pytest.fixture(scope="module")
def modules(shared_project):
    for name, ending in ENDINGS.items():
        shared_project.write(f"{name}.py", HEADER + ending)
    shared_project.write("importer.py", "import sys; __import__(sys.argv[1])")
    return shared_project


def results(project, out):
    rows = list(project.table(out).fillna({"signature": ""}).itertuples())
    return {
        name: row.signature or row.verdict for name in ENDINGS for row in rows if name in row.id
    }


@pytest.mark.parametrize("name", ENDINGS)
def test_what_plain_python_does(modules, name):
    assert modules.python("importer.py", name).returncode == (0 if name in CLEAN else -6)


def test_a_case(modules):
    for name, ending in ENDINGS.items():
        case = f"\n@case(gpus=[0])\ndef test_{name}(rank): pass\n"
        # Collecting the file must not arm the bomb in pytest's own process.
        armed = f"if 'gpurepro._plugin' not in __import__('sys').modules: exec({ending!r})"
        modules.cases(HEADER + armed + case, f"cases/test_{name}.py")
    modules.run(out="cases_run")
    assert results(modules, "cases_run") == EXPECTED


@pytest.mark.parametrize("command", [["{module}.py"], ["importer.py", "{module}"]], ids=" ".join)
def test_a_preloaded_script_and_what_it_imports(modules, command):
    out, axis = f"out{len(command)}", f"module={','.join(ENDINGS)}"
    options = ["--out", out, "--preload=json", "--param", axis]
    modules.gpurepro("sweep", *options, "--", sys.executable, *command)
    assert results(modules, out) == EXPECTED


@pytest.mark.parametrize("holder", ["", HOOK])
def test_a_file_that_a_script_left_open_is_flushed(project, holder):
    project.write(
        "train.py", f"import copyreg\nout = open('out', 'w')\nout.write('kept')\n{holder}"
    )
    project.gpurepro("sweep", "--preload=json", "--", sys.executable, "train.py")
    assert (project.path / "out").read_text() == "kept"


def test_what_a_framework_keeps_for_ever_is_left_alone_wherever_it_is_installed(project):
    project.write("triton.py", f"{HEADER}kept = Bomb(); {FOR_EVER}")
    script = [sys.executable, "-c", "import triton"]
    assert project.python(*script[1:]).returncode == 0
    assert project.gpurepro("sweep", "--preload=json", "--", *script).returncode == 0


def test_a_destructor_that_plain_python_never_runs_adds_no_error_to_the_log(project):
    raises = "Bomb.__del__ = lambda self, write=os.write: (write(1, b'destroyed'), 1 / 0)"
    project.write("train.py", f"{HEADER}{raises}; kept = Bomb(); {FOR_EVER}")
    assert project.python("train.py").stdout == ""
    done = project.gpurepro(
        "sweep", "--out=out", "--preload=json", "--", sys.executable, "train.py"
    )
    (log,) = (project.path / "out/logs").rglob("*.log")
    assert (done.returncode, log.read_text()) == (0, "destroyed")
