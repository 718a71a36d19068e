"""A damaged run folder is named as damaged, and fields that a later release adds are ignored."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

import gpurepro

STORED = Path(__file__).parents[1] / "compatibility/stored"
DEEP = "[" * 100_000 + "]" * 100_000
ODD = [None, True, 0, -1, 10**30, 10**400, 0.5, float("nan"), "", "(", "\udc80", "a\0b"]
ODD += [[], [None], [[]], ["a"], [1], {}, {"a": None}, [{}]]


def copy(name, folder):
    return shutil.copytree(STORED / name, folder / name)


def read(path):
    text = path.read_text()
    return json.loads(text) if path.suffix == ".json" else list(map(json.loads, text.splitlines()))


def write(path, value):
    records = [value] if path.suffix == ".json" else value
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))


def places(value):
    """Each container and key within a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("run.json", '"params": {}', '"params": null', "got `null` - at `$.plan[0].params`"),
        ("run.json", '"trials": 1', '"trials": 0', "impossible number of ranks or trials"),
        ("run.json", '"layout": [1]', '"layout": []', "impossible number of ranks or trials"),
        ("run.json", "off by one", "off by (", "no regular expression"),
        ("run.json", "sum[fixed-g00-t01", "sum[faulty-g00-t01", "is planned twice"),
        ("run.json", '"jobs": null', f'"jobs": {DEEP}', "nested more than 32 deep"),
        ("run.json", '"jobs": null', f'"jobs": {DEEP[99_500:-99_500]}', "nested more than 32"),
        ("trials.jsonl", '"fresh": true', f'"fresh": {DEEP}', "nested more than 32 deep"),
        ("trials.jsonl", '"fresh": true', '"fresh": "no"', "got `str` - at `$.fresh`"),
        ("trials.jsonl", '"trial": 0', '"trial": null', "its trial has no number"),
        ("trials.jsonl", '"trial": 1', '"trial": 0', "it repeats trial 0 of"),
        ("trials.jsonl", "test_sum", "test_other", "is not in the plan"),
    ],
    ids=lambda value: value[:30],
)
def test_damage_is_named(file, old, new, message, tmp_path, command):
    path = copy("run", tmp_path) / file
    path.write_text(path.read_text().replace(old, new, 1))
    result = command("report", path.parent)
    assert result.status == 2 and f"{file} is damaged" in result.errors and message in result.errors


def test_a_repeated_line_is_no_further_clean_trial(tmp_path, command):
    journal = copy("run", tmp_path) / "trials.jsonl"
    clean = next(record for record in read(journal) if record["outcome"] == "ok")
    write(journal, [clean] * 3)
    result = command("report", journal.parent)
    assert result.status == 2 and "line 2 of" in result.errors and "repeats trial" in result.errors


def test_a_pipe_in_place_of_a_file_is_not_waited_for(tmp_path, command):
    folder = copy("run", tmp_path)
    for name in ("trials.jsonl", "run.json"):
        (folder / name).unlink()
        os.mkfifo(folder / name)
        result = command("report", folder)
        assert result.status == 2 and name in result.errors


def test_added_fields_are_ignored(tmp_path, command):
    folder = copy("with-baseline", tmp_path)
    for name in ("run.json", "trials.jsonl", "changes.json"):
        value = read(folder / name)
        named_freely = ("params", "env", "libraries", "settings", "sources")
        for record in [value, *(c[key] for c, key in places(value) if key not in named_freely)]:
            if isinstance(record, dict):
                record["added_later"] = {"anything": [1]}
        write(folder / name, value)
    assert gpurepro.load(folder).equals(gpurepro.load(STORED / "with-baseline"))
    assert command("report", folder).status == 0


@pytest.mark.parametrize("name", ["with-baseline", "merged", "resumed", "shard", "sweep"])
def test_no_mutation_gives_a_traceback(name, tmp_path, command):
    chance, folder, statuses = random.Random(name), copy(name, tmp_path), set()
    files = sorted(set(folder.glob("*.json*")) - {folder / "loaded.jsonl"})
    for _ in range(int(os.environ.get("MUTATIONS", 40))):
        path = chance.choice(files)
        original, value = path.read_bytes(), read(path)
        container, key = chance.choice(list(places(value)))
        container[key] = odd = chance.choice([*ODD, ..., ..., ...])
        if odd is ...:
            del container[key]
        write(path, value)
        out = tmp_path / "out"
        for words in (
            ["merge", folder, "--out", out, "--baseline", STORED / "run"],
            ["report", folder, STORED / "run", "--out", out],
            ["report", folder],
        ):
            result = command(*words)
            assert "Traceback" not in result.errors, (path.name, key, odd)
        if result.status == 0:
            assert len(gpurepro.load(folder)) == len(read(folder / "run.json")["plan"])
        statuses.add(result.status)
        shutil.rmtree(out, ignore_errors=True)
        path.write_bytes(original)
    assert statuses == {0, 2}
