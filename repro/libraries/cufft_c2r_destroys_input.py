"""An inverse FFT that overwrites its input.

Symptom: PyTorch's two-dimensional `irfft` changed the tensor that it was given, on one kind of GPU
and not on three others.

Mechanism: a complex-to-real transform may use its input as scratch space, even when the output is
another buffer. A complex-to-complex transform leaves its input alone.

Fix: transform a copy.
"""

import cupy as cp
import numpy as np

SIDE = 256


def run(fixed: bool, real_output: bool) -> None:
    from cupy.cuda import cufft
    from cupyx.scipy.fftpack import get_fft_plan

    image = np.random.default_rng(0).random((SIDE, SIDE))
    original = (np.fft.rfft2 if real_output else np.fft.fft2)(image).astype(np.complex64, "C")
    spectrum = cp.asarray(original)
    out = cp.empty(image.shape, cp.float32 if real_output else cp.complex64)
    # The plan is run directly, because CuPy's own inverse transforms have had this fix for years.
    plan = get_fft_plan(spectrum, image.shape, value_type="C2R" if real_output else "C2C")

    operand = spectrum
    if fixed:
        operand = spectrum.copy()
    plan.fft(operand, out, cufft.CUFFT_INVERSE)

    np.testing.assert_allclose(out.get() / image.size, image, atol=1e-4)
    assert np.array_equal(spectrum.get(), original), "the transform changed its input"
