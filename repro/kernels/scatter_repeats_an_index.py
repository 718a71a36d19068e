"""A scatter that writes one element several times, and counts on the last write.

Symptom: a JAX program gives other values on a GPU than on a CPU.

Mechanism: each update has a thread of its own, so any of those for one element may land last. A CPU
applies them in order, as NumPy does.

Fix: find the last update of each element with `max`, which does not depend on the order.
"""

from unittest import SkipTest

import jax
import jax.numpy as jnp
import numpy as np

SLOTS, UPDATES = 8, 4096


def run(fixed: bool) -> None:
    if jax.default_backend() != "gpu":
        raise SkipTest("needs a build of JAX for CUDA")
    slots, values = np.arange(UPDATES) % SLOTS, np.arange(UPDATES, dtype=np.float32)
    if fixed:
        last = jnp.zeros(SLOTS, int).at[slots].max(jnp.arange(UPDATES))
        table = jnp.asarray(values)[last]
    else:
        table = jnp.zeros(SLOTS).at[slots].set(values)
    np.testing.assert_array_equal(table, values[-SLOTS:], "an earlier update won")
