"""What the assignments' pictures share. Unlike the rest of the harness, it needs Matplotlib."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Attempt = Callable[[str, Callable[[Any], Any]], Any]
"""Hands the student's function of that name to a callback, and returns the result or None."""
Pictures = Iterator[tuple[str, Figure]]

_CLIFF_ROWS, _CLIFF_COLUMNS = 4, 12
_SMOOTHING = 40


def panels(count: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    """Side by side, each of that size in inches."""
    figure = Figure(figsize=(width * count, height), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def curves(
    lines: Mapping[str, Sequence[float]], title: str, x: str, y: str, smooth: bool = False
) -> Figure:
    figure, (axes,) = panels(1, 8, 4)
    for name, values in lines.items():
        window = max(min(_SMOOTHING, len(values)), 1) if smooth else 1
        means = np.convolve(values or [np.nan], np.ones(window) / window, "valid")
        axes.plot(np.arange(len(means)) + window, means, label=name)
    axes.set(title=title, xlabel=x, ylabel=f"{y} (mean of the last {_SMOOTHING})" if smooth else y)
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


class Cliff(gym.Wrapper[int, int, int, int]):
    """CliffWalking, which keeps the sum of each episode's rewards."""

    def __init__(self, training: int = 0) -> None:
        """Later episodes than those of `training` are cut short: a greedy one may never end."""
        super().__init__(gym.make("CliffWalking-v1"))
        self.returns: list[float] = []
        self._training, self._sum = training, 0.0

    def step(self, action: int) -> Any:
        s, r, terminated, truncated, info = self.env.step(int(action))
        self._sum += float(r)
        terminated |= 0 < self._training <= len(self.returns)
        if terminated:
            self.returns.append(self._sum)
            self._sum = 0.0
        return s, r, terminated, truncated, info


def cliff_pictures(runs: Mapping[str, tuple[Any, Sequence[float]]]) -> Pictures:
    """From each method's table and the returns of its episodes."""
    if not runs:
        return
    returns = {method: episodes for method, (_, episodes) in runs.items()}
    figure = curves(returns, "Learning on the cliff", "Episode", "Sum of rewards", smooth=True)
    # The first episodes cost thousands, which would flatten the rest.
    if all(np.median(episodes or [0]) > -100 for episodes in returns.values()):
        figure.axes[0].set_ylim(-150, 0)
    yield "learning_curves.png", figure
    figure, all_axes = panels(len(runs), 6, 2.6)
    for number, (axes, (method, (Q, _))) in enumerate(zip(all_axes, runs.items(), strict=True)):
        _draw_path(axes, method, Q, f"C{number}")
    yield "cliff_paths.png", figure


def _draw_path(axes: Axes, method: str, Q: Any, colour: str) -> None:
    env = Cliff()
    path = [env.reset()[0]]
    while not env.returns and path[-1] not in path[:-1]:
        path.append(env.step(int(np.argmax(Q[path[-1]])))[0])
    rows, columns = np.divmod(path, _CLIFF_COLUMNS)
    ground = np.zeros((_CLIFF_ROWS, _CLIFF_COLUMNS))
    ground[-1, 1:-1] = 1
    axes.pcolormesh(ground, cmap="Greys", vmax=2, edgecolors="0.8", linewidth=0.5)
    axes.plot(columns + 0.5, rows + 0.5, color=colour, linewidth=3, marker="o")
    for x, label in ((0.5, "start"), (_CLIFF_COLUMNS / 2, "cliff"), (_CLIFF_COLUMNS - 0.5, "goal")):
        axes.text(x, _CLIFF_ROWS - 0.18, label, ha="center", va="center", fontsize=9)
    ending = f"takes {len(path) - 1} steps" if env.returns else "does not reach the goal"
    axes.set(title=f"{method}: the greedy path {ending}", aspect="equal", xticks=[], yticks=[])
    axes.invert_yaxis()
