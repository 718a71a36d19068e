"""No step may run the user's checkout or installed package in place of its own."""

import json

import pytest

# As setuptools writes for an editable install whose folder cannot simply go on the path.
FINDER = """
import sys
from importlib.util import spec_from_file_location

class Finder:
    def find_spec(name, path=None, target=None):
        if name == "by_finder":
            return spec_from_file_location(name, {start!r})

sys.meta_path.insert(0, Finder)
"""
# Tries each way to some code, and writes down which version it got.
PROBE = """
    import ctypes, json, os, runpy, subprocess, sys

    def imported(name):
        return lambda: __import__(name, fromlist=["VERSION"]).VERSION

    def started(*python, name):
        def start():
            words = [*python, "-c", f"import {name}; print({name}.VERSION)"]
            ended = subprocess.run(words, capture_output=True, text=True)
            if ended.returncode:
                raise ImportError(ended.stderr)
            return int(ended.stdout)
        return start

    def record(step, **routes):
        for name, route in routes.items():
            try:
                got = "own" if route() == step else "another"
            except ImportError as error:
                got = "refused" if "bisect withheld" in str(error) else str(error)
            with open(os.environ["DRAWS"], "a") as log:
                print(json.dumps([step, name, got]), file=log)
"""
ROUTES = """
    from probe import *

    def check(step):
        sys.path.insert(0, {repo!r} + "/absolute")
        record(
            step,
            editable=imported("by_pth"),
            editable_finder=imported("by_finder.inner"),
            namespace=imported("space.part"),
            pythonpath=imported("by_variable"),
            absolute_path=imported("by_path"),
            isolated_python=started(sys.executable, "-I", name="by_pth"),
            users_python=started({python!r}, name="by_pth"),
            copy=imported("copied"),
            other_clone=imported("cloned"),
            untracked=imported("built"),
            run_path=lambda: runpy.run_path({repo!r} + "/absolute/by_path.py")["VERSION"],
            library=lambda: ctypes.CDLL({repo!r} + "/build/kernels.so"),
            namesake=lambda: step if imported("datasets")() == "unrelated" else None,
        )
        assert step == 0
"""
MODULES = [
    *("src/by_pth/__init__.py", "odd/__init__.py", "odd/inner.py", "src/space/part.py"),
    *("tools/by_variable.py", "absolute/by_path.py", "python/copied/__init__.py"),
    *("python/cloned/__init__.py", "python/datasets/__init__.py", "python/datasets/coco.py"),
]
REFUSED = {"copy", "other_clone", "untracked", "run_path", "library"}
OWN = {
    *("editable", "editable_finder", "namespace", "pythonpath", "absolute_path"),
    *("isolated_python", "users_python", "namesake"),
}
SUBJECTS = {
    "command": ["--", "python", "main.py"],
    "forked command": ["--preload=json,by_pth", "--", "python", "main.py"],
    "case": ["test_it.py::test_case"],
    "ordinary test": ["test_it.py::test_plain"],
}
TESTS = """
    import routes
    from gpurepro import case

    @case(gpus=[0])
    def test_case(rank):
        routes.check({step})

    def test_plain():
        routes.check({step})
"""


def recorded(user):
    return {tuple(json.loads(line)) for line in (user.home / "draws").read_text().splitlines()}


@pytest.mark.slow
@pytest.mark.parametrize("subject", SUBJECTS)
def test_every_way_to_the_project_leads_to_the_steps_own_or_is_refused(user, subject):
    routes = ROUTES.format(repo=str(user.repo), python=str(user.python))
    user.history(
        dict.fromkeys(MODULES, f"VERSION = {step}")
        | {"probe.py": PROBE, "routes.py": routes, "test_it.py": TESTS.format(step=step)}
        | {"main.py": f"import routes; routes.check({step})"}
        for step in (0, 1)
    )
    for path in [f"my repo/{each}" for each in [*MODULES, "absolute/built.py"]]:
        user.write(path, "VERSION = 9")
    user.write("clone/cloned/__init__.py", "VERSION = 9")
    user.write(user.site / "copied/__init__.py", "VERSION = 9")
    user.write(user.site / "datasets/__init__.py", "VERSION = 'unrelated'")
    user.write(user.site / "finder.py", FINDER.format(start=f"{user.repo}/odd/__init__.py"))
    user.write(user.site / "mine.pth", f"{user.repo}/src\n{user.home}/clone\nimport finder\n")
    # Python never checks this kind of bytecode against its source.
    user.run(user.python, "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash", ".")
    user.env["PYTHONPATH"] = "tools" if subject == "case" else str(user.repo / "tools")

    found = user.bisect("--trials=1", *SUBJECTS[subject])
    wanted = {(name, "own") for name in OWN} | {(name, "refused") for name in REFUSED}
    assert recorded(user) == {(step, *each) for step in (0, 1) for each in wanted}
    assert found.first_bad == user.commits[1]
    assert "A step did not get copied: " in found.output


@pytest.mark.slow
def test_an_installed_copy_stops_the_search_until_a_build_replaces_it(user):
    user.history({"src/lib/__init__.py": user.library(n, n)} for n in (0, 1))
    user.install(user.wheel("lib", "1", {"lib/__init__.py": user.library(9, 1)}))
    check = "--", "python", "-c", "import lib; assert lib.total() == 6"
    found = user.bisect(*check)
    assert (found.status, found.outcome, found.fault) == (3, "end_cannot_run", None)
    assert "add --build" in found.output

    install = "cp -r src/lib $VIRTUAL_ENV/lib/python*/site-packages"
    assert user.bisect("--build", install, *check).first_bad == user.commits[1]


@pytest.mark.slow
def test_no_build_output_or_compiled_kernel_outlives_its_step(user):
    user.history({"status": str(status), ".gitignore": "built"} for status in (0, 3))
    user.write("my repo/built", "3")
    user.env["CUPY_CACHE_DIR"] = str(user.home / "kernels")
    build = (
        'test -e built || cp status built; mkdir -p "$CUPY_CACHE_DIR"; cp -n built $CUPY_CACHE_DIR'
    )
    found = user.bisect("--build", build, "--", "sh", "-c", "exit $(cat $CUPY_CACHE_DIR/built)")
    assert found.first_bad == user.commits[1]


@pytest.mark.slow
def test_every_way_to_a_package_leads_to_the_steps_release_or_is_refused(user):
    for step in (0, 1):
        user.wheel("widget", step, {"widget/__init__.py": f"VERSION = {step}"})
    files = {"widget/__init__.py": "VERSION = 9", "widget/later.py": "", "extra.py": "VERSION = 9"}
    user.install(user.wheel("widget", 9, files))
    user.write("shadow/widget.py", "VERSION = 9")
    user.write("my repo/widget.py", "VERSION = 9")
    user.write("my repo/probe.py", PROBE)
    user.env["PYTHONPATH"] = str(user.home / "shadow")
    main = f"""
        from importlib import metadata, util
        from probe import *

        step = int(metadata.version("widget"))
        record(
            step,
            plain=imported("widget"),
            isolated_python=started(sys.executable, "-I", name="widget"),
            users_python=started({str(user.python)!r}, name="widget"),
            later_module=imported("extra"),
            later_submodule=lambda: util.find_spec("widget.later") or step,
        )
        assert step == 0
    """
    user.write("my repo/main.py", main)
    ends = "--package", "widget", "--good", "0", "--bad", "1", "--find-links", user.wheels
    assert user.bisect(*ends, "--trials=1", "--", user.python, "main.py").first_bad == "1"
    wanted = dict.fromkeys(["plain", "isolated_python", "later_submodule"], "own")
    wanted |= dict.fromkeys(["users_python", "later_module"], "refused")
    assert recorded(user) == {(step, *each) for step in (0, 1) for each in wanted.items()}
