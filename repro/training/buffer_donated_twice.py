"""A training state in which two leaves are one array, and which is donated to a step.

Symptom: "Attempt to donate the same buffer twice", as soon as a step donates its arguments.

Mechanism: JAX's arrays are immutable, so an average that starts at the weights can be the same
buffer. Donating lets the step overwrite its inputs in place, and one buffer cannot hold both
results.

Fix: start the average from a copy.
"""

from unittest import SkipTest

import jax
import jax.numpy as jnp


def step(state: dict[str, jax.Array]) -> dict[str, jax.Array]:
    weights = state["weights"] + 2
    return {"weights": weights, "average": (state["average"] + weights) / 2}


def run(fixed: bool) -> None:
    if jax.default_backend() != "gpu":
        raise SkipTest("needs a build of JAX for CUDA")
    weights = jnp.zeros(1024)
    state = {"weights": weights, "average": weights.copy() if fixed else weights}
    state = jax.jit(step, donate_argnums=0)(state)
    assert (state["weights"] == 2).all() and (state["average"] == 1).all()
