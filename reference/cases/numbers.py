"""Round numbers that a student can follow by hand, and that tell mistakes apart."""

from random import Random

import numpy as np
from numpy.typing import NDArray


def step_size(rng: Random) -> float:
    """Never one half, where alpha and 1 - alpha could be mixed up unseen."""
    return rng.choice([0.1, 0.2, 0.25, 0.4, 0.75])


def discount(rng: Random) -> float:
    return rng.choice([0.5, 0.8, 0.9])


def reward(rng: Random, sign: int = 0) -> float:
    """Never zero. With a `sign`, it has that sign."""
    return float(rng.randint(1, 9) * (sign or rng.choice([-1, 1])))


def distinct(rng: Random, shape: tuple[int, ...], sign: int = 0) -> NDArray[np.float64]:
    """Whole values that all differ in size, none of them 0 or 1. With a `sign`, all have it."""
    count = int(np.prod(shape))
    sizes = rng.sample(range(2, count + 12), count)
    return np.reshape([float(size * (sign or rng.choice([-1, 1]))) for size in sizes], shape)
