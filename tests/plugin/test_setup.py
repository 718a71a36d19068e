"""Set-up reaches the body, or the cell is an error that names it."""

# ruff: noqa: E501 (the tables read best with one line for each row)

import pytest

LIBRARY = """
import contextvars, functools, threading
from dataclasses import dataclass

FUSED = False
FAST, SLOW = object(), object()
BACKEND = SLOW
OPTIONS = {"fused": False, "hook": lambda: 1}
SIZES = []
ERRORS = []
KERNELS = {}
STREAM = None
SWITCH, LOCAL = contextvars.ContextVar("switch", default=False), threading.local()
_lock, _started = None, False

@dataclass
class Config:
    fused: bool = False

    def op(self): return 1

CONFIG = Config()

@functools.cache
def settings(): return Config()

def handle():
    if not hasattr(LOCAL, "handle"):
        LOCAL.handle = threading.Lock()
    return LOCAL.handle

def op(): return 1
def wrong_op(): return 2

def kernel(name):
    if name not in KERNELS:
        KERNELS[name] = lambda: name
    return KERNELS[name]

def locked():
    global _lock, _started
    if not _started:
        _lock, _started = threading.Lock(), True
    return _lock
"""
CONFTEST = """
import pytest, library
library.BY_CONFTEST = True

def pytest_runtest_setup(item):
    library.BY_HOOK = item.name

@pytest.fixture(autouse=True)
def everywhere(monkeypatch):
    monkeypatch.setattr(library, "AUTOUSE", True, raising=False)
"""
HEAD = """
import json, os, random, socket, sys, tempfile, threading, time
from unittest import mock
import numpy, pytest, library
MODE = "plain"
"""
PATCH = "monkeypatch.setattr"
# A fixture's code, and a body that passes only without it.
CARRIED = {
    "globals": ("monkeypatch.setitem(globals(), 'MODE', 'fused')", "assert MODE == 'plain'"),
    "global": ("global MODE; MODE = 'fused'; yield; MODE = 'plain'", "assert MODE == 'plain'"),
    "flag": (f"{PATCH}(library, 'FUSED', True)", "assert not library.FUSED"),
    "function": (f"{PATCH}(library, 'op', library.wrong_op)", "assert library.op() == 1"),
    "identity": (f"{PATCH}(library, 'BACKEND', library.FAST)", "assert library.BACKEND is not library.FAST"),
    "deleted": ("monkeypatch.delattr(library, 'op')", "assert hasattr(library, 'op')"),
    "item": ("library.OPTIONS['fused'] = 1; yield; library.OPTIONS['fused'] = False", "assert not library.OPTIONS['fused'] or library.OPTIONS['hook']() != 1"),
    "list": ("library.SIZES.append(1); yield; library.SIZES.clear()", "assert not library.SIZES"),
    "object": ("library.CONFIG.fused = True; yield; library.CONFIG.fused = False", "assert not library.CONFIG.fused"),
    "mock_value": ("with mock.patch('library.FUSED', True): yield", "assert not library.FUSED"),
    "mock_dict": ("with mock.patch.dict(sys.modules, {'wave': None}): yield", "assert sys.modules.get('wave', 1)"),
    "argv": (f"{PATCH}(sys, 'argv', ['fused'])", "assert sys.argv != ['fused']"),
    "late": ("import late; late.FUSED = True", "import late; assert not late.FUSED"),
    "errstate": ("with numpy.errstate(all='raise'): yield", "assert numpy.geterr()['over'] != 'raise'"),
    "shared": ("yield library.CONFIG; library.CONFIG.fused = False", "it.fused = True; assert not library.CONFIG.fused"),
    "thread_local": ("library.LOCAL.on = True; yield; del library.LOCAL.on", "assert not hasattr(library.LOCAL, 'on')"),
    "on_function": ("library.op.fused = True; yield; del library.op.fused", "assert not hasattr(library.op, 'fused')"),
    "seed": ("random.seed(1); random.random()", "assert random.random() != 0.8474337369372327"),
    "numpy_seed": ("numpy.random.seed(0)", "assert numpy.random.randint(10**9) != 209652396"),
    "autouse": ("pass", "assert not hasattr(library, 'AUTOUSE')"),
    "conftest": ("pass", "assert not hasattr(library, 'BY_CONFTEST')"),
    "hook": ("pass", "assert not hasattr(library, 'BY_HOOK')"),
}  # fmt: skip
# The same, and what the error names.
LOST = {
    "lambda": (f"{PATCH}(library, 'op', lambda: 2)", "assert library.op() == 1", "library.op"),
    "mock": ("with mock.patch('library.op'): yield", "assert library.op() == 1", "library.op"),
    "method": ("with mock.patch.object(library.Config, 'op'): yield", "assert library.CONFIG.op() == 1", "library.Config.op"),
    "library": (f"{PATCH}(numpy, 'sum', lambda x: 0)", "assert numpy.sum([1]) == 1", "numpy.sum"),
    "assigned": ("old = json.dumps; json.dumps = lambda *a, **k: old(*a, **k); yield; json.dumps = old", "json.dumps(1)", "json.dumps"),
    "caught": (f"{PATCH}(library, 'op', lambda: 2)", "with mock.MagicMock(**{'__exit__.return_value': True}): library.op()", "library.op"),
    "mock_argument": ("return mock.Mock()", "it()", "fixture 'it' cannot be pickled"),
    "teardown": ("found = []; yield found; assert not found", "it.append(1)", "the fixture it"),
    "bound": ("found = []; yield found.append; assert not found", "it(1)", "the fixture it"),
    "counter": ("seen = {'n': 0}; yield seen; assert seen['n'] == 0", "it['n'] += 1", "the fixture it"),
    "array": ("out = numpy.zeros(2); yield out; numpy.testing.assert_equal(out, 0)", "it[0] = 1", "the fixture it"),
    "finalizer": ("found = []; request.addfinalizer(lambda: found and pytest.fail('no')); return found", "it.append(1)", "the fixture it"),
    "errors": ("yield; assert not library.ERRORS", "library.ERRORS.append(1)", "library.ERRORS"),
    "one_line": ("found = []; yield found;assert not found", "it.append(1)", "the fixture it"),
    "resource": ("library.STREAM = threading.Lock(); yield; library.STREAM = None", "assert not library.STREAM", "library.STREAM"),
    "context": ("token = library.SWITCH.set(True); yield; library.SWITCH.reset(token)", "assert not library.SWITCH.get()", "library.SWITCH"),
    "cached": (f"{PATCH}(library.settings(), 'fused', True)", "assert not library.settings().fused", "library.settings"),
    "caplog": ("log = request.getfixturevalue('caplog'); yield; assert not log.get_records('call')", "pass", "the log records"),
    "capsys": ("out = request.getfixturevalue('capsys'); yield; assert not out.readouterr().err", "pass", "the output"),
    "recwarn": ("seen = request.getfixturevalue('recwarn'); yield; assert not len(seen)", "pass", "the warnings"),
    "leak": ("pool = mock.Mock(used_bytes=int); yield; assert not pool.used_bytes()", "pass", "leak_check="),
    "rebound": ("yield; assert MODE == 'plain'", "global MODE; MODE = 'other'", "MODE"),
}  # fmt: skip
HARMLESS = {
    "unused_mock": ("with mock.patch('library.op'): yield", "assert library.wrong_op() == 2"),
    "no_network": (f"{PATCH}(socket, 'create_connection', lambda *a: 1 / 0)", "pass"),
    "harness_uses_it": (f"old = time.monotonic; {PATCH}(time, 'monotonic', lambda: old())", "rank.barrier(); rank.deadline(60)"),
    "environment": ("monkeypatch.setenv('A', 'b'); monkeypatch.chdir(tempfile.gettempdir())", "assert os.environ['A'] == 'b'"),
    "seed": ("random.seed(1); numpy.random.seed(1)", "random.random()"),
    "only_draws": ("copy = random.Random(); random.random(); copy.setstate(random.getstate()); return copy.random()", "assert random.random() != it"),
    "log_level": ("log = request.getfixturevalue('caplog'); log.set_level(10); yield; log.clear()", "pass"),
    "warm_cache": ("library.settings()", "assert not library.settings().fused"),
    "lazy_local": ("library.handle()", "with library.handle(): pass"),
    "scratch": ("data = [1]; yield data; data.clear()", "it.append(2)"),
    "only_read": ("data = [1]; yield data; assert data == [1]", "assert it == [1]"),
    "file": ("path = request.getfixturevalue('tmp_path'); yield path; assert (path / 'a').exists()", "(it / 'a').touch()"),
    "cache": ("library.kernel('a')", "assert library.kernel('a')() == 'a'"),
    "lazy": ("library.locked()", "with library.locked(): pass"),
}  # fmt: skip
XUNIT = """
STATE = {}
def setup_module(): STATE["module"] = True
def setup_function(): STATE["function"] = True

@case(gpus=[0])
def test_fail_module(rank): assert "module" not in STATE
@case(gpus=[0])
def test_fail_each_function(rank): assert "function" not in STATE

@pytest.fixture(scope="class")
def on_class(request): request.cls.by_fixture = True

@pytest.mark.usefixtures("on_class")
class TestIt:
    sizes, by_class, by_fixture = [], False, False

    @classmethod
    def setup_class(cls): cls.by_class = True
    def setup_method(self): self.sizes, self.errors, self.lock = [1], [], threading.Lock()
    def teardown_method(self): assert not self.errors

    def test_ordinary_comes_first(self): pass
    @case(gpus=[0])
    def test_fail_method(self, rank): assert not self.sizes
    @case(gpus=[0])
    def test_fail_class(self, rank): assert not self.by_class
    @case(gpus=[0])
    def test_fail_request_cls(self, rank): assert not self.by_fixture
    @case(gpus=[0])
    def test_error_on_self(self, rank): self.errors.append(1)
    @case(gpus=[0])
    def test_error_lock(self, rank): self.lock.acquire()
    @case(gpus=[0], threads=[2])
    def test_pass_reads(self, rank): assert self.sizes == [1]
"""
TABLES = {"fail": CARRIED, "error": LOST, "pass": HARMLESS}


@pytest.fixture(scope="module", params=["prepend", "importlib"])
def ran(shared_project, request):
    project = shared_project
    project.write("library.py", LIBRARY)
    project.write("late.py", "FUSED = False")
    project.write("cases/conftest.py", CONFTEST)
    project.cases(HEAD + XUNIT, "cases/test_xunit.py")
    for verdict, table in TABLES.items():
        for name, (fixture, body, *_) in table.items():
            lines = fixture.replace("; ", "\n    ")
            text = f"@pytest.fixture\ndef it(monkeypatch, request):\n    {lines}\n"
            text += f"@case(gpus=[0])\ndef test_{verdict}_{name}(rank, it):\n    {body}"
            project.cases(HEAD + text, f"cases/test_{verdict}_{name}.py")
    project.pytest(f"--import-mode={request.param}", out=request.param)
    return {row.case: row for row in project.table(request.param).itertuples()}


def test_each_cell_has_the_verdict_in_its_name(ran):
    assert len(ran) == sum(map(len, TABLES.values())) + XUNIT.count("@case")
    wrong = {name: row.reason for name, row in ran.items() if not name.startswith(row.verdict)}
    assert not wrong
    assert {row.outcome for row in ran.values() if row.verdict == "fail"} == {"wrong_result"}


def test_an_error_names_the_set_up(ran):
    for name, (*_, named) in LOST.items():
        assert named in ran[f"error_{name}"].reason
    assert "self.errors, which teardown_method checks" in ran["error_on_self"].reason
    assert "self.lock" in ran["error_lock"].reason


def test_a_patch_does_not_outlive_its_fixture(project):
    project.cases("""
        import pytest
        MODE = "plain"

        @pytest.fixture
        def fused(monkeypatch): monkeypatch.setitem(globals(), "MODE", "fused")

        @case(gpus=[0], trials=2, processes=[2])
        def test_with(rank, fused): assert MODE == "fused"

        @case(gpus=[0])
        def test_without(rank, tmp_path): assert MODE == "plain"
    """)
    assert project.run().returncode == 0


@pytest.mark.pytorch
def test_pytorchs_settings_reach_the_body(project):
    project.cases("""
        import torch

        def setup_function():
            torch.set_default_dtype(torch.float64)
            torch.backends.cudnn.benchmark = True
            torch.manual_seed(7)

        @case(gpus=[0])
        def test_it(rank):
            assert torch.ones(1).dtype == torch.float64 and torch.backends.cudnn.benchmark
            assert torch.initial_seed() == 7
    """)
    assert project.run().returncode == 0


@pytest.mark.pytorch
def test_a_pytorch_mode_that_cannot_reach_the_body_is_an_error(project):
    project.cases("""
        import contextlib, pytest, torch

        MODES = {
            "autocast": lambda: torch.autocast("cpu"),
            "inference_mode": torch.inference_mode,
            "device": lambda: torch.device("meta"),
            "nothing": contextlib.nullcontext,
        }

        @pytest.fixture(params=MODES, autouse=True)
        def mode(request):
            with MODES[request.param]():
                yield

        @case(gpus=[0])
        def test_it(rank): pass
    """)
    assert project.run().returncode == 3
    for mode in ("autocast", "inference_mode", "device"):
        assert project.cell(mode).verdict == "error" and mode in project.cell(mode).reason
    assert project.cell("nothing").verdict == "pass"


def test_an_allocator_that_a_fixture_gave_cupy_is_an_error(machine):
    allocator = """
cuda.get_allocator = lambda: vars(cuda).get("_allocator")
cuda.set_allocator = lambda allocator: vars(cuda).update(_allocator=allocator)
"""
    machine.write("cupy.py", (machine.path / "cupy.py").read_text() + allocator)
    machine.cases("""
        import cupy, pytest

        @pytest.fixture
        def own_pool():
            cupy.cuda.set_allocator(bytearray)
            yield
            cupy.cuda.set_allocator(None)

        @case()
        def test_with(rank, own_pool): pass

        @case()
        def test_after(rank, tmp_path): pass
    """)
    machine.run()
    assert "changed CuPy's allocator" in machine.cell("test_with").reason
    assert list(machine.table().verdict) == ["error", "pass"]
