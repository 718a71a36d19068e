"""The nightly workflow's shell steps, run against a stand-in for GitHub's command."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

yaml = pytest.importorskip("yaml")

WORKFLOW = Path(__file__).parents[2] / ".github" / "workflows" / "nightly.yml"
GH = """
gh() {
  if [[ $2 == list ]]; then jq -r "${@: -1}" <<<"$GREEN_RUNS"
  else mkdir baseline && echo "$3" >baseline/run.json; fi
}
"""


def run_step(name, folder, **env):
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["merge"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name", "").startswith(name))
    env |= {"PATH": os.environ["PATH"], "GITHUB_STEP_SUMMARY": "summary.md"}
    command = ["bash", "-eo", "pipefail", "-c", GH + script]
    return subprocess.run(command, cwd=folder, env=env).returncode


@pytest.mark.parametrize(
    ("artifacts", "status"),
    [
        (["1-attempt-1", "2-attempt-1", "2-attempt-2"], 0),  # "Re-run failed jobs"
        (["1-attempt-2", "2-attempt-2"], 1),  # "Re-run all jobs"
        (["1-attempt-10", "2-attempt-10", "2-attempt-11"], 1),  # the one after the other
    ],
)
def test_a_rerun_that_lost_the_first_attempt_fails(artifacts, status, tmp_path):
    for name in artifacts:
        (folder := tmp_path / "shards" / f"shard-{name}").mkdir(parents=True)
        (folder / "run.json").touch()
    assert run_step("Check that the first attempt", tmp_path) == status


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
@pytest.mark.parametrize(
    ("attempts", "baseline"), [([1, 1], "0\n"), ([2, 3, 1, 1], "2\n"), ([2], None), ([], None)]
)
def test_the_baseline_was_green_at_its_first_attempt(attempts, baseline, tmp_path):
    runs = [{"databaseId": number, "attempt": each} for number, each in enumerate(attempts)]
    assert run_step("Fetch the last green run", tmp_path, GREEN_RUNS=json.dumps(runs)) == 0
    fetched = tmp_path / "baseline" / "run.json"
    assert (fetched.read_text() if fetched.exists() else None) == baseline
