import pytest

CHECK = "import widget; assert widget.total() == 6"


def ends(user, bad):
    return "--package", "widget", "--good", "1.0", "--bad", bad, "--find-links", user.wheels


@pytest.mark.slow
@pytest.mark.parametrize(("first", "rate"), [(10, 1), (4, 0.2)])
def test_the_planted_release_among_12(user, first, rate):
    for minor in range(12):
        code = user.library(minor, rate * (minor >= first))
        wheel = user.wheel("widget", f"1.{minor}", {"widget/__init__.py": code})
    user.install(wheel)
    found = user.bisect(*ends(user, "1.11"), "--jobs=1", "--", "python", "-c", CHECK)
    assert (found.status, found.first_bad, found.last_good) == (0, f"1.{first}", f"1.{first - 1}")
    assert f"First bad release: widget 1.{first}" in found.output


@pytest.mark.slow
def test_a_release_brings_what_it_needs_and_runs_the_working_tree(user):
    """`native` is in no wheel, as if conda had installed it, and nothing meets 1.2's needs."""
    user.install(native := user.wheel("native", "3", {"native.py": ""}))
    native.unlink()
    for version in (1, 2):
        user.wheel("core", version, {"core.py": user.library(version, version - 1)})
    for minor, needs in enumerate(["core==1", "core==2", "core==7", "core==2"]):
        code = {"widget.py": "import native\nfrom core import total"}
        user.wheel("widget", f"1.{minor}", code, [needs, "native>=2"])
    user.history([{"check.py": "raise SystemExit(9)", ".gitignore": "data"}])
    user.write("my repo/check.py", f"open('data/set'); open('result', 'w'); {CHECK}")
    user.write("my repo/data/set", "")
    found = user.bisect(*ends(user, "1.3"), "--", "python", "check.py")
    assert (found.first_bad, found.also_changed) == ("1.1", {"core": ["1", "2"]})


def test_a_release_that_is_not_there_is_no_good_end(user):
    user.wheel("widget", "1.1", {"widget.py": user.library(1, 1)})
    found = user.bisect(*ends(user, "1.1"), "--", "python", "-c", CHECK)
    assert (found.status, found.outcome, found.unconfirmed_end) == (3, "end_cannot_run", "1.0")
    assert "could not be installed" in found.output


@pytest.mark.slow
def test_the_releases_of_all_pips_indexes_are_searched(user):
    for minor, index in enumerate(["extra", "main", "main", "extra"]):
        wheel = user.wheel("widget", f"1.{minor}", {"widget.py": user.library(minor, minor > 1)})
        (folder := user.home / index / "widget").mkdir(parents=True, exist_ok=True)
        with open(folder / "index.html", "a") as page:
            page.write(f'<a href="{wheel.as_uri()}">{wheel.name}</a>')
    user.env["PIP_INDEX_URL"] = (user.home / "main").as_uri()
    user.env["PIP_EXTRA_INDEX_URL"] = (user.home / "extra").as_uri()
    words = ("--package", "widget", "--good", "1.0", "--bad", "1.3")
    found = user.bisect(*words, "--", "python", "-c", CHECK)
    assert (found.first_bad, found.last_good) == ("1.2", "1.1")
