"""A triangulation that takes well-spread points for a line.

Symptom: CuPy's Delaunay says that the input is degenerate, for four random points that SciPy takes.

Mechanism: a kernel finds the area between the leftmost point, the rightmost, and the one furthest
from their line. Where the determinant's two terms have one sign, it checks the rounding error, and
then stores zero whatever it found. That is when the third point's height is between the others'.

Fix: the kernel needs an `else`. Until then, turn the points so that the first two are level.
"""

import cupy as cp
import numpy as np

LEFT, RIGHT = (0.04, 0.02), (0.81, 0.91)
POINTS = np.array([LEFT, RIGHT, (0.64, 0.27), (0.55, 0.73)])


def run(fixed: bool) -> None:
    from cupyx.scipy.spatial import Delaunay

    points = POINTS
    if fixed:
        across, up = np.subtract(RIGHT, LEFT)
        points = points @ [[across, -up], [up, across]]
    assert len(Delaunay(cp.asarray(points)).simplices) == 2
