"""An engine on a private stream that waits for its output, but not for its input.

Kind: race between streams.

This is an analogue: a CUDA graph stands for the TensorRT engine.

Symptom: plausible but wrong output, with no error and exit status 0.

Mechanism: the input is written on the caller's stream, and the engine starts on its own. The
synchronisation after the engine looks like enough, but covers only the output.

Fix: the engine's stream waits for the caller's first.
"""

import sys

import cupy as cp
import numpy as np

STEPS, SIZE = 6, 1024


def run(fixed: bool) -> None:
    caller, private = cp.cuda.get_current_stream(), cp.cuda.Stream(non_blocking=True)
    latent, audio = cp.zeros(SIZE, cp.float32), cp.zeros(SIZE, cp.float32)
    cp.multiply(latent, 2, out=audio)  # compiles the kernel ahead of the capture
    caller.synchronize()
    with private:
        private.begin_capture()
        cp.multiply(latent, 2, out=audio)
        engine = private.end_capture()

    for step in range(STEPS):
        latent.fill(step + 1)  # race
        wanted = np.full(SIZE, 2 * (step + 1), np.float32)
        if fixed:
            private.wait_event(caller.record())
        engine.launch(private)  # race
        private.synchronize()
        np.testing.assert_array_equal(audio.get(), wanted, "the engine read an old input")


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
