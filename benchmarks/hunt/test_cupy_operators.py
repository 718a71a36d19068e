"""CuPy's operators beside NumPy's and SciPy's, for `gpurepro run --guard`.

Most of those chosen have a kernel of their own that computes its indices by hand.
"""

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from gpurepro import Rank, case

# Each fills whole 16-byte units, so that one element too many lands on the guard's page. None is a
# multiple of a warp, and the largest takes several blocks.
LENGTHS, SIDES = (12, 36, 1028), (4, 12, 36)
EDGES = ("reflect", "constant", "nearest", "mirror", "wrap")


class Library:
    """The same calls, and the same random inputs, on the GPU or on the CPU."""

    def __init__(self, arrays: str, science: str) -> None:
        self.xp, self._science = importlib.import_module(arrays), science
        self._random = np.random.default_rng(0)

    def __getattr__(self, name: str) -> Any:
        return importlib.import_module(f"{self._science}.{name}")

    def reals(self, *shape: int) -> Any:
        return self.xp.asarray(self._random.random(shape))

    def integers(self, below: int, *shape: int) -> Any:
        return self.xp.asarray(self._random.integers(below, size=shape))

    def mask(self, *shape: int) -> Any:
        return self.reals(*shape) < 0.6

    def points(self, count: int) -> Any:
        """From outside the unit interval on one side to outside it on the other."""
        return self.xp.linspace(-0.25, 1.25, count)

    def knots(self, count: int) -> Any:
        return self.xp.linspace(0, 1, count)

    def csr(self, side: int) -> Any:
        return self.sparse.csr_matrix(self.reals(side, side) * self.mask(side, side))

    def spline(self, count: int) -> Any:
        return self.interpolate.make_interp_spline(self.knots(count), self.reals(count))

    def piecewise(self, kind: str, count: int) -> Any:
        return getattr(self.interpolate, kind)(self.reals(4, count - 1), self.knots(count))

    def sections(self) -> Any:
        return self.xp.asarray([[0.2, 0.4, 0.2, 1, -0.3, 0.1], [1, 2, 1, 1, -0.5, 0.3]])


def at_each_edge(operator: Callable[..., Any], *arguments: Any, **options: Any) -> list[Any]:
    return [operator(*arguments, mode=mode, **options) for mode in EDGES]


Operator = Callable[[Library, int], Any]
OF_A_LENGTH: dict[str, Operator] = {
    "sort": lambda m, n: (m.xp.sort(m.reals(3, n)), m.xp.argsort(m.reals(n))),
    "partition": lambda m, n: [m.xp.partition(m.reals(n), k)[k] for k in (0, 3, n - 1)],
    "cumsum": lambda m, n: [m.xp.cumsum(m.reals(3, n), axis) for axis in (None, 0, 1)],
    "unique": lambda m, n: m.xp.unique(m.integers(9, n), True, True, True),
    "searchsorted": lambda m, n: m.xp.searchsorted(m.knots(n), m.points(n)),
    "histogram": lambda m, n: m.xp.histogram(m.points(n), m.knots(6), weights=m.reals(n)),
    "quantile": lambda m, n: m.xp.quantile(m.reals(2, n), [0, 0.3, 1], axis=1),
    "median": lambda m, n: (m.xp.median(m.reals(n)), m.xp.nanmedian(m.reals(2, n), axis=1)),
    "interp": lambda m, n: m.xp.interp(m.points(n), m.knots(n), m.reals(n)),
    "packbits": lambda m, n: m.xp.unpackbits(m.xp.packbits(m.mask(4 * n))),
    "nonzero": lambda m, n: m.xp.nonzero(m.mask(4, n)),
    "convolve": lambda m, n: m.xp.convolve(m.reals(n), m.reals(4)),
    "upfirdn": lambda m, n: m.signal.upfirdn(m.reals(8), m.reals(n), 3, 2),
    "upfirdn_2d": lambda m, n: m.signal.upfirdn(m.reals(8), m.reals(4, n), 3, 2),
    "lfilter": lambda m, n: m.signal.lfilter(m.reals(2), m.sections()[0, 3:], m.reals(2, n)),
    "sosfilt": lambda m, n: m.signal.sosfilt(m.sections(), m.reals(2, n)),
    "medfilt": lambda m, n: m.signal.medfilt(m.reals(n), 5),
    "savgol_filter": lambda m, n: m.signal.savgol_filter(m.reals(n), 5, 2, mode="mirror"),
    "find_peaks": lambda m, n: m.signal.find_peaks(m.reals(n), prominence=0.1, width=0.5)[0],
    "argrelmax": lambda m, n: m.signal.argrelmax(m.reals(4, n), axis=1, order=2),
    "lombscargle": lambda m, n: m.signal.lombscargle(m.knots(n), m.reals(n), m.reals(n) + 1),
    "ppoly": lambda m, n: m.piecewise("PPoly", n)(m.reals(n)),
    "ppoly_integral": lambda m, n: m.piecewise("PPoly", n).antiderivative()(m.knots(n)),
    "bpoly": lambda m, n: m.piecewise("BPoly", n)(m.knots(n)),
    "pchip": lambda m, n: m.interpolate.pchip_interpolate(m.knots(n), m.reals(n), m.reals(n)),
}
OF_A_SIDE: dict[str, Operator] = {
    "bspline": lambda m, n: m.spline(n)(m.points(n)),
    "bspline_derivative": lambda m, n: m.spline(n)(m.knots(n), nu=2),
    "interpn": lambda m, n: m.interpolate.interpn([m.knots(n)] * 2, m.reals(n, n), m.reals(n, 2)),
    "kdtree": lambda m, n: m.spatial.KDTree(m.reals(n, 2)).query(m.reals(n, 2), k=2),
    "convolve2d": lambda m, n: m.signal.convolve2d(m.reals(n, n), m.reals(2, 4), boundary="symm"),
    "sepfir2d": lambda m, n: m.signal.sepfir2d(m.reals(n, n), m.xp.ones(3), m.xp.ones(3)),
    "correlate": lambda m, n: at_each_edge(m.ndimage.correlate, m.reals(n, n), m.reals(2, 4)),
    "gaussian_filter": lambda m, n: at_each_edge(m.ndimage.gaussian_filter, m.reals(n, n), 2),
    "median_filter": lambda m, n: at_each_edge(m.ndimage.median_filter, m.reals(n, n), 3),
    "maximum_filter": lambda m, n: at_each_edge(m.ndimage.maximum_filter, m.reals(n, n), 4),
    "spline_filter": lambda m, n: m.ndimage.spline_filter(m.reals(n, n)),
    "zoom": lambda m, n: at_each_edge(m.ndimage.zoom, m.reals(n, n), 1.5, order=1),
    "shift": lambda m, n: at_each_edge(m.ndimage.shift, m.reals(n, n), 1.3, order=1),
    "rotate": lambda m, n: m.ndimage.rotate(m.reals(n, n), 25),
    "label": lambda m, n: m.ndimage.label(m.mask(n, n))[1],
    "fill_holes": lambda m, n: m.ndimage.binary_fill_holes(m.mask(n, n)),
    "distance_2d": lambda m, n: m.ndimage.distance_transform_edt(m.mask(n, n + 4)),
    "distance_3d": lambda m, n: m.ndimage.distance_transform_edt(m.mask(4, n, n)),
    "sparse_product": lambda m, n: (m.csr(n) @ m.csr(n)).toarray(),
    "sparse_multiply": lambda m, n: m.csr(n).multiply(m.csr(n)).toarray(),
    "sparse_maximum": lambda m, n: m.csr(n).maximum(m.csr(n)).toarray(),
    "sparse_index": lambda m, n: m.csr(n)[m.integers(n, 6)][:, m.integers(n, 6)].toarray(),
    "sparse_max": lambda m, n: m.csr(n).max(axis=1).toarray(),
    "solve": lambda m, n: m.xp.linalg.solve(m.reals(2, n, n), m.reals(2, n, 2)),
    "lu": lambda m, n: m.linalg.lu(m.reals(n, n + 2)),
    "fft": lambda m, n: m.xp.fft.irfft2(m.xp.fft.rfft2(m.reals(n, n))),
}


def numbers(result: Any) -> np.ndarray[Any, Any]:
    if isinstance(result, tuple | list):
        return np.concatenate([numbers(each) for each in result])
    return np.ravel(result.get() if hasattr(result, "get") else result)


@case(requires=["cupy"], params={"name": [*OF_A_LENGTH, *OF_A_SIDE]}, timeout=180)
def test_cupy(rank: Rank, name: str) -> None:
    for size in LENGTHS if name in OF_A_LENGTH else SIDES:
        operator = (OF_A_LENGTH | OF_A_SIDE)[name]
        found = numbers(operator(Library("cupy", "cupyx.scipy"), size))
        expected = numbers(operator(Library("numpy", "scipy"), size))
        np.testing.assert_allclose(found, expected, 1e-5, 1e-6, err_msg=f"at size {size}")
