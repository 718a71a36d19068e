"""What the pages point to exists: files, headings, commands and options."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@every_page
def test_its_links_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path.name} has no #{anchor}"


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) <= {path for path, _ in links(README)}


@every_page
def test_its_commands_take_the_options_that_it_gives_them(page, command):
    for name, words in re.findall(r"(?:^|`|\$ )gpurepro ([a-z]+)([^`\n]*)", code(page), re.M):
        usage = command(name, "--help")
        assert usage.status == 0, f"there is no gpurepro {name}"
        given = re.findall(r" (--[\w-]+)", re.split(r" -- | # ", words)[0])
        assert set(given) <= set(re.findall(r"--[\w-]+", usage.output)), name + words


def code(page):
    blocks = re.findall(r"^```.*?^```$", page.read_text(), re.M | re.S)
    return "\n".join([*blocks, *re.findall(r"`[^`\n]+`", prose(page))])
