"""report.html in headless Chromium."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from made_runs import ILLEGAL, cell, environment, id_of, make_run

import gpurepro
from gpurepro._model.observed import Fault, RankState, Trial
from gpurepro._results import writer

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect

STORED = Path(__file__).parents[1] / "results" / "stored"
REFERENCE = Path(__file__).parents[2] / "reports" / "reference"
PHONE = {"width": 390, "height": 700}
REPORT = "https://example.org/bugs/1"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on the PATH, or named by CHROMIUM")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def show(browser, command):
    """Opens the report of some runs, offline. It may ask for no other file, and raise no error."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(20_000)
    page, troubles = context.new_page(), []
    page.on("pageerror", troubles.append)
    page.on("console", lambda message: troubles.append(message.text))
    page.on("request", lambda r: "/report.html" in r.url or troubles.append(r.url))

    def open_report(*runs):
        assert command("report", *runs).status == 0
        page.goto((runs[-1] / "report.html").as_uri())
        return page

    yield open_report
    context.close()
    assert not troubles


@pytest.fixture
def night(tmp_path):
    cells = {
        "race:faulty": cell("x.x.", "sometimes", source=REPORT),
        "race:fixed": cell("", planned=1, source=REPORT),
        "copy": cell(".", device="emulated"),
        "sum": "x",
        "wide": "s",
    }
    run = make_run(tmp_path / "night", cells)
    ranks = (RankState("failed"), RankState("waiting", "repro/race.py:9 in exchange"))
    trial = Trial(replace(ILLEGAL, location="repro/race.py:7", source="sync()"), ranks=ranks)
    writer.append_trial(run, id_of("race", "fixed"), 0, trial, {0: b"its last words"})
    return run


def with_trials(run, trials, logs=None):
    """Gives the cells of a run that has no trials yet one each."""
    for name, trial in trials.items():
        writer.append_trial(run, id_of(name), 0, trial, logs or {})
    return run


def find(page, query):
    """The cases that have a matching cell."""
    page.get_by_label("Find").fill(query)
    return page.locator(".case h3").all_text_contents()


@pytest.mark.slow
def test_from_a_failure_to_its_cause_and_its_rerun_command(show, night):
    page = show(night)
    expect(page.locator("h1")).to_contain_text("2 cells failed")
    expect(page.locator("#attention h3")).to_have_text(
        [
            "cuda_error:cuda:cudaErrorIllegalAddress at repro/race.py:7 in 1 cell on gpu1",
            "cuda_error:cuda:cudaErrorIllegalAddress in 1 cell on gpu1",
        ]
    )
    race = page.locator(".case", has_text="race")
    expect(race.locator("th")).to_have_text(["gpus", "threads", "device", "faulty", "fixed"])
    expect(race.locator("td").nth(3)).to_contain_text(
        "reproduced cudaErrorIllegalAddress (700), 2/4"
    )

    race.locator(".cell").last.click()
    panel = page.get_by_role("dialog")
    for text in ("repro/race.py:7: sync()", "waiting", "race.py:9 in exchange", "its last words"):
        expect(panel).to_contain_text(text)
    expect(panel.get_by_role("link", name=REPORT)).to_have_attribute("href", REPORT)
    panel.get_by_role("button", name="Copy").click()
    expect(panel.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "gpurepro run -k race"

    page.reload()  # the address is a link to the cell
    expect(panel.locator("h2")).to_have_text(id_of("race", "fixed"))
    panel.get_by_role("button", name="Close").click()
    page.locator("#attention").get_by_role("link", name=id_of("sum")).click()
    expect(panel.locator("h2")).to_have_text(id_of("sum"))


def test_filters_keyboard_and_themes(show, night):
    page = show(night)
    cases = page.locator(".case h3")
    page.get_by_label("Show").select_option("attention")
    expect(cases).to_have_text(["race", "sum"])
    page.get_by_label("Show").select_option("")
    page.get_by_label("Evidence").select_option("emulated")
    expect(cases).to_have_text(["copy"])
    page.get_by_label("Evidence").select_option("")

    page.keyboard.press("/")
    page.keyboard.type("RACE")
    expect(page.locator("#shown")).to_have_text("2 of 5 cells")
    for key in ("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog h2")).to_have_text(id_of("race", "fixed"))
    page.keyboard.press("Escape")
    expect(page.locator(".cell").last).to_be_focused()

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.get_by_role("button", name="Light or dark").click()
    assert background() == light


def test_history_has_a_column_for_each_gpu_and_driver(show, made):
    other = {"machine": "gpu2", "environment": environment("A100", "570.1")}
    page = show(made({"a": "s"}, **other), *(made({"a": mark}) for mark in "x.x"))
    expect(page.locator(".case th").nth(4)).to_have_text("A100, driver 570.1")
    expect(page.locator(".case .platform")).to_contain_text(["skipped", "fail"])
    expect(page.locator("#attention")).to_contain_text("Flaky cells (1)")
    page.locator(".cell").click()
    expect(page.locator("dialog")).to_contain_text("First bad run: 2026-03-04")
    expect(page.locator("dialog table").last.locator(".verdict")).to_contain_text(
        ["fail", "pass", "fail", "skipped"]
    )


def test_every_row_of_a_long_matrix_can_be_reached(show, tmp_path):
    run = make_run(tmp_path / "long", {f"it[{number}]": "." for number in range(150)})
    manifest = run / "run.json"
    manifest.write_text(re.sub(r'"case": "[^"]*"', '"case": "it"', manifest.read_text()))
    page = show(run)
    expect(page.locator(".cell")).to_have_count(100)
    page.get_by_role("button", name="Show more rows (50 left)").click()
    expect(page.locator(".cell")).to_have_count(150)


def test_text_stays_text(show, tmp_path):
    page = show(shutil.copytree(STORED / "unprintable", tmp_path / "run"))
    page.locator(".cell").first.click()
    expect(page.locator("dialog")).to_contain_text("</script><img src=x onerror=alert(1)>")
    assert "\x1b" not in page.locator("dialog").text_content()
    assert page.locator("img, a[href^=javascript]").count() == 0


def test_the_reference_run_is_searched_by_code_message_and_verdict(show, tmp_path):
    run = shutil.copytree(REFERENCE, tmp_path / "reference")
    page, table = show(run), gpurepro.load(run)
    illegal = table[table.expected.str.contains("(700)", regex=False)]
    skipped = table[table.verdict == "skipped"]
    assert "skipped" in set(illegal.verdict)  # which never printed the message
    for query, cells in {
        "700": illegal,
        "illegal memory access": illegal,
        "CUDA_ERROR_ILLEGAL_ADDRESS": illegal,
        "CUDA error: an illegal memory access was encountered.": illegal,
        "skipped": skipped,
        "SKIPPED (700)": illegal[illegal.verdict == "skipped"],
        "pool=off": table[table.params.str.contains('"pool": "off"')],
    }.items():
        assert set(find(page, query)) == set(cells.case), query
        expect(page.locator("#shown")).to_have_text(f"{len(cells)} of {len(table)} cells")


def test_the_filter_finds_what_a_person_would_type(show, tmp_path):
    cells = {
        "small": cell(".", params={"size": "1", "label": "Größe (a+b)"}),
        "large": cell(".", params={"size": "1700"}, env={"NCCL_P2P_DISABLE": "1"}),
        "absent": cell("s", "always"),
        **dict.fromkeys(["late", "stuck"], ""),
    }
    crash = Fault("crash", "process 1 was killed", error="SIGSEGV", location="io/reader.py:41")
    wrong = Fault("wrong_result", "sums differ\nrow 12 has NaN", details="lib.py:700 in fold")
    run = with_trials(make_run(tmp_path / "run", cells), {"late": Trial(wrong, (crash,))})
    log = {0: b"warm-up pass 3 of gather_kernel\n"}
    page = show(with_trials(run, {"stuck": Trial(Fault("hang", "still running"))}, log))
    for query, cases in {
        "700": ["absent"],
        "Illegal   ADDRESS": ["absent"],
        "needs 2 gpus": ["absent"],
        "size=1": ["small"],
        "1700": ["large"],
        "GRÖßE (a+b)": ["small"],
        "nccl_p2p_disable=1": ["large"],
        "pass": ["small", "large"],
        "failed": ["late", "stuck"],
        '"row 12 has nan"': ["late"],
        "reader.py:41": ["late"],
        "reader.py:4": [],
        "segmentation fault": ["late"],
        "fold sigsegv": ["late"],
        "deadlock": ["stuck"],
        "gather_kernel": ["stuck"],
        "pass 3 of gather": ["stuck"],
        id_of("large"): ["large"],
        "[*\\=1": [],
        "constructor": [],
    }.items():
        assert find(page, query) == cases, query
        expect(page.get_by_text("No cell matches")).to_be_visible(visible=not cases)
    page.get_by_role("button", name="Clear them").click()
    expect(page.locator("#shown")).to_have_text("5 of 5 cells")


def test_causes_are_told_apart_by_their_place(show, tmp_path):
    def at(outcome, line):
        return Trial(Fault(outcome, "no", location=f"t.py:{line}"))

    def deadlock(line):
        stacks = f"t.py:1 in run\n    go()\nt.py:{line} in go\n    wait()"
        details = f"rank 0 (running):\n{stacks}\nrank 1 (running):\nt.py:9 in other"
        return Trial(Fault("hang", "still running", details=details))

    trials = {"a": at("wrong_result", 1), "b": at("wrong_result", 2), "c": at("wrong_result", 3)}
    trials |= {"d": at("hang", 4), "e": at("hang", 5), "f": deadlock(6), "g": deadlock(7)}
    trials |= {name: at("crash", 8) for name in ("h[1]", "h[2]", "h[3]", "i", "j", "k")}
    page = show(with_trials(make_run(tmp_path / "run", dict.fromkeys(trials, "")), trials))
    titles = [
        title.partition(" in ")[0] for title in page.locator("#attention h3").all_inner_texts()
    ]
    assert titles == [
        "crash at t.py:8",
        *(f"wrong_result at t.py:{line}" for line in (1, 2, 3)),
        *(f"hang at t.py:{line}" for line in (4, 5)),
        "hang of f at t.py:6, t.py:9",
        "hang of g at t.py:7, t.py:9",
    ]
    in_view = page.locator("#attention .card").first.locator("a:visible")
    expect(in_view).to_have_text([id_of(name) for name in ("h[1]", "i", "j", "k")])


def test_filters_and_theme_survive_leaving_and_reloading(show, night, tmp_path):
    page = show(night)
    page.get_by_role("button", name="Light or dark").click()
    page.get_by_label("Show").select_option("fail")
    find(page, "race & 700")
    find(page, "race 700")
    page.locator(".cell").last.click()
    page.get_by_role("button", name="Close").click()
    elsewhere = tmp_path / "elsewhere" / "report.html"
    elsewhere.parent.mkdir()
    elsewhere.write_text("<p>Another page")
    page.goto(elsewhere.as_uri())
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_label("Find")).to_have_value("race 700")
        expect(page.get_by_label("Show")).to_have_value("fail")
        expect(page.locator("#shown")).to_have_text("1 of 5 cells")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")

    page.goto((night / "report.html").as_uri() + "#machine=retired&device=emulated")
    expect(page.locator(".case h3")).to_have_text(["copy"])
    expect(page.get_by_label("Machine").locator(":checked")).to_have_text("any")


def test_each_step_back_does_something(show, night):
    page = show(night)
    panel, opened = page.get_by_role("dialog"), []
    close = page.get_by_role("button", name="Close").click
    ways = [close, lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 300), close]
    for number, way_out in enumerate(ways):
        page.locator(".cell").nth(number).click()
        opened.append(panel.locator("h2").inner_text())
        way_out()
        page.wait_for_url(lambda url: "#" not in url)
    for cell_id in reversed(opened):
        page.go_back()
        expect(panel.locator("h2")).to_have_text(cell_id)
        page.go_back()
        expect(panel).to_be_hidden()
    page.go_back()
    assert page.url == "about:blank"


def test_a_changed_fault_has_both_dates_and_a_history_that_fits_a_phone(show, made):
    about = {"machine": "a-long-host-name.cluster", "environment": environment("NVIDIA H100 80GB")}
    page = show(*(made({"a": mark}, **about) for mark in ".wxx"))
    page.set_viewport_size(PHONE)
    assert page.locator(".scroll").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    page.locator(".cell").click()
    for part in (page.locator("#attention"), page.get_by_role("dialog")):
        expect(part).to_contain_text("First bad run: 2026-03-02")
        expect(part).to_contain_text(re.compile("this way since 2026-03-03.*it was wrong_result"))
    faults = page.locator(".history td:nth-child(3)").all_text_contents()
    assert faults == ["cudaErrorIllegalAddress (700)"] * 2 + ["wrong_result", ""]
    for width in (390, 800):
        page.set_viewport_size(PHONE | {"width": width})
        for part in ("html", "dialog"):
            assert page.locator(part).evaluate("(e) => e.scrollWidth <= e.clientWidth"), width


def test_a_link_to_a_cell_that_is_not_in_the_run_says_so(show, made):
    page = show(made({"a": ".", "t4+3": "."}))
    address, panel = page.url, page.get_by_role("dialog")
    page.goto(f"{address}#cell={id_of('a', 'gone')}")
    expect(panel).to_contain_text("This cell is not in this run")
    panel.get_by_role("link", name=id_of("a")).click()
    expect(panel.locator(".verdict")).to_contain_text("pass")
    page.goto(f"{address}#cell={id_of('t4+3')}")
    expect(panel.locator("h2")).to_have_text(id_of("t4+3"))
    page.goto(f"{address}#cell=%3Cb%3E%zz")
    page.reload()
    expect(panel.locator("h2")).to_have_text("<b>%zz")


def test_selecting_text_past_the_edge_leaves_the_panel_open(show, night):
    page = show(night)
    page.locator(".cell").first.click()
    box = page.locator("dialog .bar pre").bounding_box()
    inside, outside = (box["x"] + 400, box["y"] + 15), (20, box["y"] + 15)
    for start, end in ((inside, outside), (outside, inside)):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        expect(page.get_by_role("dialog")).to_be_visible()
        if start == inside:
            assert "gpurepro run -k race" in page.evaluate("String(getSelection())")


@pytest.mark.parametrize("width", [390, 800, 1280])
def test_the_filter_bar_never_covers_the_focus(width, show, made):
    page = show(made({f"case{number}": "." for number in range(25)}, machine="m" * 60))
    page.set_viewport_size(PHONE | {"width": width})
    page.locator(".cell").last.focus()
    below_the_bar = """() => document.activeElement.getBoundingClientRect().top
        >= Math.max(0, document.getElementById('filters').getBoundingClientRect().bottom)"""
    for _ in range(24):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(below_the_bar)


def test_a_long_panel_with_a_hang_and_a_coloured_log(show, tmp_path):
    stacks = ("t.py:4 in produce", "t.py:8 in consume")
    details = "".join(f"rank {rank} (running):\n{stack}\n" for rank, stack in enumerate(stacks))
    hang = Fault("hang", "\x1b[31mlate\x1b[0m", details=f"{details}a thread:\nt.py:2 in poll")
    trial = Trial(hang, ranks=tuple(RankState("running", stack) for stack in stacks))
    log = (
        b"\x1b[1;38;5;9mERROR\x1b(B\x1b[m \x1b]8;;file:///x\x1b\\here\x1b]8;;\x07\r\n1%\r\x1b[K2%\n"
    )
    run = make_run(tmp_path / "run", {"a": ""})
    page = show(with_trials(run, {"a": trial}, {0: log + b"more\n" * 300}))
    page.locator(".cell").click()
    shown = page.get_by_role("dialog").inner_text()
    assert "ERROR here\n1%\n2%\nmore" in shown
    assert "x1b" not in page.locator("main").inner_text() + shown
    assert [shown.count(stack) for stack in (*stacks, "t.py:2 in poll")] == [1, 1, 1]
    page.keyboard.press("End")
    page.wait_for_function("() => document.querySelector('dialog').scrollTop > 2000")
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)


def test_echoes_are_folded_and_a_different_later_fault_is_not(show, tmp_path):
    echoes = [replace(ILLEGAL, rank=rank, details=f"echo {rank}") for rank in range(1, 7)]
    crash = Fault("crash", "killed by SIGSEGV", error="SIGSEGV", rank=7, details="in unmap")
    run = make_run(tmp_path / "run", {"a": ""})
    page = show(with_trials(run, {"a": Trial(ILLEGAL, (*echoes, crash))}))
    for part in ("#attention", ".cell"):
        expect(page.locator(part)).to_contain_text("(700) (+6 alike), then SIGSEGV")
    page.locator(".cell").click()
    expect(page.get_by_text("in unmap")).to_be_visible()
    expect(page.get_by_text("echo 6")).to_be_hidden()
    page.get_by_text("Then the same in rank 1, rank 2").click()
    expect(page.get_by_text("echo 6")).to_be_visible()


def test_a_row_for_a_whole_module_is_shown_found_and_opened(show, made):
    run = made({"a": cell("", skip="no torch", device=None)})
    manifest = run / "run.json"
    manifest.write_text(manifest.read_text().replace(id_of("a"), "cases/test_torch.py"))
    page = show(run)
    assert len(find(page, "skipped test_torch.py")) == 1
    page.locator(".cell").click()
    expect(page.get_by_role("dialog")).to_contain_text("no torch")
