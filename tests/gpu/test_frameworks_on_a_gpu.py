"""Cases written in PyTorch and JAX, with nothing of CuPy's."""

import importlib.util

import pytest


def needs(package):
    return pytest.mark.skipif(not importlib.util.find_spec(package), reason=f"needs {package}")


def verdicts(project):
    done = project.run("--device=cuda")
    assert done.returncode == 0, done.stdout
    return sorted(project.table().verdict)


@needs("torch")
def test_nccl_needs_no_set_up_and_each_rank_has_its_device(project):
    project.cases("""
        import torch
        import torch.distributed as dist

        @case(gpus=[2], processes=[2], shared=True, trials=2, timeout=60)
        def test_sum(rank):
            assert torch.cuda.current_device() == rank.device
            dist.init_process_group("nccl")
            ones = torch.ones(4, device="cuda")
            dist.all_reduce(ones)
            assert ones.sum() == 8
            dist.destroy_process_group()
    """)
    assert verdicts(project) == ["pass"]


@needs("torch")
def test_delay_holds_a_pytorch_stream_back(project):
    project.cases("""
        import torch
        from gpurepro import delay

        @case(faulty=WrongResult())
        def test_race(rank, fixed):
            side, values = torch.cuda.Stream(), torch.zeros(4, device="cuda")
            values.fill_(0).sum().item()  # loads both kernels
            delay(side)
            with torch.cuda.stream(side):
                values.fill_(1)
            if fixed:
                torch.cuda.current_stream().wait_stream(side)
            assert values.sum().item() == 4
    """)
    assert verdicts(project) == ["pass", "reproduced"]


@pytest.mark.parametrize(
    ("module", "block"),
    [
        pytest.param("torch", "torch.ones(1 << 19, device='cuda')", marks=needs("torch")),
        pytest.param("jax", "jax.numpy.ones(1 << 19).block_until_ready()", marks=needs("jax")),
    ],
)
def test_a_leak_inside_a_frameworks_pool_is_seen(project, module, block):
    project.cases(f"""
        import {module}

        KEPT = []

        @case(faulty=Leak())
        def test_leak(rank, fixed):
            KEPT.append({block})
            if fixed:
                KEPT.clear()
    """)
    assert verdicts(project) == ["pass", "reproduced"]


@needs("jax")
def test_jax_leaves_the_card_to_other_trials(project):
    project.cases("""
        import jax

        @case()
        def test_small(rank):
            assert jax.numpy.ones(4).sum() == 4
            assert jax.local_devices()[0].memory_stats()["pool_bytes"] < 1 << 30
    """)
    assert verdicts(project) == ["pass"]
