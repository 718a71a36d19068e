import shlex
import sys

import pytest


def sweep(project, *arguments, script):
    project.write("main.py", script)
    return project.gpurepro("sweep", "--out=out", *arguments, "--", sys.executable, "-S", "main.py")


@pytest.mark.slow
def test_a_wrong_number_fails_and_the_fix_passes(project, equip):
    script = """
        import os, racy
        print("got", racy.missing_wait(fixed=os.environ["FIXED"] == "yes"))
    """
    options = ["--shake", "--seed=3", "--trials=2", "--fail-on", "got 0", "--env=FIXED=no,yes"]
    assert sweep(equip(project), *options, script=script).returncode == 1
    faulty, fixed = project.cell("FIXED.no"), project.cell("FIXED.yes")
    assert (faulty.outcome, faulty.hits, faulty.trials) == ("wrong_result", 1, 2)
    assert (fixed.verdict, fixed.trials) == ("pass", 2)
    _, name, *arguments = shlex.split(faulty.rerun)
    assert project.gpurepro(name, "--out=again", *arguments).returncode == 1
    assert project.cell("", "again").seed == 3


@pytest.mark.slow
def test_a_command_that_was_never_delayed_is_not_green(project, equip):
    done = sweep(equip(project), "--shake", script="pass")
    assert (done.returncode, project.cell("").verdict) == (3, "inconclusive")
    assert "no process was seen to use CUDA" in done.stdout


@pytest.mark.slow
def test_its_deadline_is_stretched_by_its_delays(project, equip):
    script = "from mock_gpu import Gpu\ngpu = Gpu()\n" + "gpu.launch('nothing'); gpu.sync()\n" * 2
    sweep(equip(project), "--timeout=3", "--hold=s0.op0.2000ms,s0.op1.2000ms", script=script)
    assert project.cell("").verdict == "pass" and project.cell("").seconds > 4


def test_fail_on_searches_the_output_that_a_log_leaves_out(project):
    script = "print('x\\n' * 100_000 + 'loss \\x1b[31mnan\\n' + 'x\\n' * 100_000)"
    assert sweep(project, "--gpus=0", "--fail-on=loss nan", script=script).returncode == 1
    assert project.cell("").reason.endswith("wrong result: loss nan")


COUNTING = """
    import os
    with open("trials", "a") as file:
        file.write("x")
    trial = os.path.getsize("trials")
    print(*["a=1", "b=2"][:: 1 if trial % 2 else -1], sep="\\n")
    print("trial", trial, "sum", 7 if trial < 5 else 8, end="")
"""


@pytest.mark.parametrize(
    ("pattern", "verdict", "reason"),
    [
        (r"\w=\d", "pass", ""),  # the order of the matches does not count
        (r"sum \d", "fail", "'sum 8' in place of 'sum 7' (1 of 2 trials)"),
        (r"sum 7|b=\d", "fail", "1 matches in place of 2"),
        ("sum", "error", "plain trials already differ: 'trial 2 sum 7' in place of"),
        ("loss.*", "error", "matches nothing"),
    ],
)
def test_same_output(project, pattern, verdict, reason):
    sweep(project, "--gpus=0", "--trials=2", "--same-output", pattern, script=COUNTING)
    assert project.cell("").verdict == verdict and reason in project.cell("").reason


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("--fail-on=(", "not a regular expression"),
        ("--fail-on=", "matches an empty line"),
        ("--same-output=x*", "matches an empty line"),
        ("--hold=1", "as in s1.op4.200ms"),
        ("--hold=s1.op4.9000ms", "at most 2000 ms"),
    ],
)
def test_bad_options_are_refused(command, option, complaint):
    done = command("sweep", "--gpus=0", option, "--", "true")
    assert done.status == 2 and complaint in done.errors
