"""Secrets reach the program under test, and nothing that gpurepro writes or prints."""

import json
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._model import secrets
from gpurepro._model.matrix import labels

MARK = "s3cr3t"  # in every secret below


def shown(command):
    argv = shlex.split(command)
    return " ".join(map(secrets.replaced, argv, secrets.command_spans(argv)))


def leaks(project, *results, folders=("out",)):
    files = [path for folder in folders for path in (project.path / folder).rglob("*")]
    assert files
    found = [p for p in files if MARK in p.name or (p.is_file() and MARK in p.read_text())]
    return found + [result.stdout for result in results if MARK in result.stdout]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("p --api-key=y --token x --db-pass 'a b'", "p --api-key=_ --token _ --db-pass _"),
        ("p https://u:z@host/ redis://:p@ss@host:1", "p https://_@host/ redis://_@host:1"),
        (
            "p 'https://host/a?x=1&access_token=y&sig=z&token=w'",
            "p https://host/a?x=1&access_token=_&sig=_&token=_",
        ),
        ("env HF_TOKEN=x AWS_SECRET_ACCESS_KEY=y p", "env HF_TOKEN=_ AWS_SECRET_ACCESS_KEY=_ p"),
        ("env PGPASSWORD=1234 STRIPE_KEY=y p", "env PGPASSWORD=_ STRIPE_KEY=_ p"),
        ("p --env=WANDB_API_KEY=x db.password=y", "p --env=WANDB_API_KEY=_ db.password=_"),
        ("sh -c 'HF_TOKEN=x p --password \"a b\" go'", 'sh -c HF_TOKEN=_ p --password "_" go'),
        ("p -H 'Authorization: Bearer x' -u me:pw", "p -H Authorization: Bearer _ -u _"),
        ("""p '{"apiKey": "x", "n": 2}'""", 'p {"apiKey": "_", "n": 2}'),
        (f"p --key 0123456789abcdef0 hf_{'a' * 34}", "p --key _ _"),
    ],
)
def test_what_is_hidden(command, expected):
    assert shown(command).replace("(hidden)", "_") == expected


@pytest.mark.parametrize(
    "command",
    [
        "env TOKENIZERS_PARALLELISM=false HF_HUB_DISABLE_IMPLICIT_TOKEN=1 MAX_TOKENS=4096 p",
        "env NCCL_IB_PKEY=0x7fff KEYS=a SORT_KEY=name HF_TOKEN_PATH=/a/b PWD=/a HF_TOKEN= p",
        "p --max-tokens 5 --tokenizer gpt2 --pad-token '<pad>' --eos_token=end --token-budget 9",
        "p --key name --pass forward --passes 3 --author me --bypass all --keyword a token=the",
        "p --use-auth-token train.py --password-file a.txt --api-key --verbose --token {rank}",
        "p ssh://git@host/a https://host:8080/a@b tcp://127.0.0.1:29500 -u 1000:1000",
    ],
)
def test_what_is_not(command):
    assert shown(command) == " ".join(shlex.split(command))


@given(st.lists(st.text(min_size=2) | st.just("hidden1"), unique=True, max_size=5))
def test_labels_stay_distinct_and_say_nothing_of_a_secret(values):
    values = ["https://u:z@host", *values]
    assert len(set(labels(values))) == len(values) and labels(values)[0].rstrip("_") == "hidden1"
    one, other = ([f"{prefix}{value}" for value in values] for prefix in ("pw", "other"))
    assert labels(one, "HF_TOKEN") == labels(other, "HF_TOKEN")


def test_echoes_are_found_however_they_are_escaped():
    text = 'a"b/c+d e a\\"b/c+d e a%22b%2Fc%2Bd%20e; x, but not exit'
    assert secrets.without(['a"b/c+d e', "x"], text, "_") == "_ _ _; _, but not exit"


JOB = """
import os, sys
with open("got", "a") as file:
    print(os.environ["HF_TOKEN"], *sys.argv[1:], file=file)
print(sys.argv, os.environ["HF_TOKEN"], os.environ["INHERITED_PASSWORD"], "s3cr3t-z alone")
raise ValueError(f"refused {os.environ['HF_TOKEN']} {sys.argv}")
"""
COMMAND = ["--", sys.executable, "job.py", "--api-key=s3cr3t-y", "https://u:s3cr3t-z@host/"]
INHERITED = {"INHERITED_PASSWORD": "s3cr3t-inherited"}


def test_a_sweep_and_its_rerun(project):
    project.write("job.py", JOB)
    options = ["--out=out", "--gpus=0", "--env=HF_TOKEN=s3cr3t-a,s3cr3t-b"]
    result = project.gpurepro("sweep", *options, *COMMAND, env=INHERITED)
    assert result.returncode == 1 and not leaks(project, result)
    table = project.table()
    assert [cell_id.rpartition(".")[2] for cell_id in table.id] == ["hidden1]", "hidden2]"]
    assert [json.loads(env)["HF_TOKEN"] for env in table.env] == ["(hidden 1)", "(hidden 2)"]

    rerun = ["sh", "-c", f"{shlex.quote(sys.executable)} -m {table.rerun[1]}"]
    values = {"HF_TOKEN": "s3cr3t-b", "SECRET_1": "s3cr3t-y", "SECRET_2": "u:s3cr3t-z"}
    for env in (INHERITED, INHERITED | values):  # the first lacks them, and starts nothing
        subprocess.run(rerun, cwd=project.path, env=project.env | env, capture_output=True)
    given = [f"s3cr3t-{each} {' '.join(COMMAND[3:])}" for each in "abb"]
    assert (project.path / "got").read_text().splitlines() == given


@pytest.mark.slow
def test_triage_of_a_command(machine):
    machine.write("job.py", JOB)
    options = ["--out=out", "--env=HF_TOKEN=s3cr3t-a"]
    result = machine.gpurepro("triage", *options, *COMMAND, env=INHERITED)
    assert result.returncode == 0 and not leaks(machine, result)
    assert machine.cell("blocking").hits
    assert {line.split()[0] for line in (machine.path / "got").open()} == {"s3cr3t-a"}


CASES = """
import os

@case(
    gpus=[0],
    env={"HF_TOKEN": ["s3cr3t-a", "s3cr3t-b"], "TOKENIZERS_PARALLELISM": ["false"]},
    params={"login": [{"user": "me", "password": "s3cr3t-c"}]},
    known=lambda cell: WrongResult(match=f"refused {cell.env['HF_TOKEN']} for"),
)
def test_login(rank):
    token, login = os.environ["HF_TOKEN"], rank.cell.params["login"]
    if token[:3] + login["password"][:3] != "s3cs3c":
        raise KeyError("a secret did not arrive")
    print(token, login)
    assert False, f"refused {token} for {login}"
"""


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["-p", "xdist", "-n", "2"]], ids=["alone", "xdist"])
def test_a_case(options, project):
    project.cases(CASES)
    results = [project.pytest("cases", "-v", "--gpurepro-resume", *options) for _ in range(2)]
    assert [result.returncode for result in results] == [0, 0] and not leaks(project, *results)
    assert [(row.id.partition("p01-")[2], row.verdict) for row in project.table().itertuples()] == [
        (f"login.hidden1-HF_TOKEN.hidden{n}-TOKENIZERS_PARALLELISM.false]", "reproduced")
        for n in (1, 2)
    ]
    assert "'user': 'me', 'password': '(hidden)'" in project.cell("TOKEN.hidden1").params


@pytest.mark.slow
def test_triage_and_export_of_a_case(project):
    project.cases(CASES)
    triaged = project.gpurepro("triage", "--out=out", "-k", "hidden2")
    exported = project.gpurepro("export", "--out=out/script.py")
    assert "refused (hidden) for" in triaged.stdout and "refused (hidden) for" in exported.stdout
    assert not leaks(project, triaged, exported)
    unset = project.python("out/script.py")
    assert unset.returncode == 3 and "set PARAM_LOGIN" in unset.stdout
    env = {"HF_TOKEN": "s3c1", "PARAM_LOGIN": "{'password': 's3c2'}"}
    assert (
        "refused s3c1 for {'password': 's3c2'}" in project.python("out/script.py", env=env).stdout
    )

    project.cases(CASES.replace("print(token, login)", "print('s3cr3t-a')"))
    refused = project.gpurepro("export", "--out=other.py")
    assert refused.returncode == 2 and "test_it.py holds a secret" in refused.stdout


@pytest.mark.parametrize(
    "words",
    [
        ["--", "prog --api-key=s3cr3t"],
        ["--env=HF_TOKEN=s3cr3t,s3cr3t", "--", "true"],
        ["--env=HF_TOKEN=a", "--env=HF_TOKEN=s3cr3t", "--", "true"],
        ["HF_TOKEN=s3cr3t", "true"],
    ],
)
def test_a_mistake_does_not_quote_one(words, project):
    result = project.gpurepro("sweep", "--gpus=0", *words)
    assert result.returncode == 2 and "(hidden)" in result.stdout and MARK not in result.stdout
