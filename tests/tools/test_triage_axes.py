import json
import shlex

import pytest

ILLEGAL = "CUDA error: an illegal memory access was encountered"


def triage(project, *arguments):
    done = project.gpurepro("triage", "--out=out", *arguments)
    assert done.returncode == 0, done.stdout
    found = json.loads((project.path / "out/triage.json").read_text())
    return found, {axis["name"]: axis for axis in found["axes"]}, done.stdout


@pytest.mark.slow
def test_a_command_gets_its_least_batch_and_the_axes_that_make_no_difference(project):
    project.write("job.sh", f'[ $1 -ge 37 -a "$MODE" = fast ] && echo "{ILLEGAL}"\nexit 0\n')
    axes = ["--param=batch=1..100", "--param=seed=0..19", "--env=MODE=unset,fast", "--env=X=a,b"]
    found, axes, said = triage(project, *axes, "--", "sh", "job.sh", "{batch}", "{seed}")
    assert found["smallest_params"] == {"batch": 37, "seed": 0}
    matters = {name: axis["matters"] for name, axis in axes.items()}
    assert matters == {"batch": True, "seed": False, "MODE": True, "X": False}
    said = " ".join(said.split())
    assert "The least batch seen to fail is 37." in said
    assert "It does not seem to depend on seed" in said and "were tried, of 20." in said
    assert "It depends on MODE, and showed at fast." in said
    assert "It does not depend on X: it showed at all 2 values." in said
    again = project.gpurepro(*shlex.split(found["rerun"])[1:])
    assert again.returncode == 1 and "batch.37-seed.0" in again.stdout


@pytest.mark.slow
def test_a_case_shrinks_from_one_selected_cell_within_its_where(project):
    project.cases("""
        import pytest

        @pytest.mark.parametrize("own", ["x"])
        @case(
            gpus=[0],
            params={"size": [4096, 0.5, 64, 128, 8], "kind": ["a", "b"]},
            where=lambda cell: cell.params["size"] != 64,
        )
        def test_it(rank, own, size):
            assert size < 10
    """)
    found, axes, _ = triage(project, "-k", "size.4096-kind.b")
    assert found["smallest_params"] == {"size": 128, "kind": "b"}
    rows = [(row["value"], bool(row["hits"])) for row in axes["size"]["values"]]
    assert rows == [(0.5, False), (8, False), (128, True), (4096, True)]
    assert axes["kind"]["matters"] is False
    again = project.gpurepro(*shlex.split(found["rerun"])[1:])
    assert again.returncode == 1 and "1 failed" in again.stdout


def test_another_fault_at_a_lesser_value_is_not_taken_for_this_one(project):
    project.write("job.sh", f'[ $1 = 1 ] && exit 3\necho "{ILLEGAL}"\n')
    found, axes, _ = triage(project, "--param=n=1,2,3", "--", "sh", "job.sh", "{n}")
    assert found["smallest_params"] == {"n": 2}
    assert list(axes["n"]["values"][0]["other_faults"].values()) == [5]


def test_a_secret_value_stays_out_of_the_page(project):
    project.write("job.sh", f'[ $API_TOKEN = 73920184465 ] && echo "{ILLEGAL}"\nexit 0\n')
    _, axes, said = triage(project, "--env=API_TOKEN=73920184465,11820184465", "--", "sh", "job.sh")
    assert axes["API_TOKEN"]["matters"]
    assert "20184465" not in said + (project.path / "out/triage.json").read_text()
