"""Values and greedy actions on FrozenLake, with and without slipping."""

from typing import Any

import gymnasium as gym
import numpy as np
from matplotlib.axes import Axes

from assignments.harness.forms import as_action, as_table
from assignments.harness.pictures import Attempt, Pictures, panels

MAP, GAMMA, TOL = "4x4", 0.95, 1e-6

# Left, down, right and up, on a page whose rows run downwards.
_MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_ENDS = {b"H": "hole", b"G": "goal"}


def draw(attempt: Attempt) -> Pictures:
    lakes: dict[str, Any] = {
        title: gym.make("FrozenLake-v1", map_name=MAP, is_slippery=slippery).unwrapped
        for title, slippery in (("Firm ice", False), ("Slippery ice", True))
    }
    solved = {title: solve(attempt, lake.P) for title, lake in lakes.items()}
    if any(V is None for V, _ in solved.values()):
        return
    figure, all_axes = panels(len(lakes), 4.5, 4.8)
    for axes, (title, lake) in zip(all_axes, lakes.items(), strict=True):
        draw_lake(axes, lake.desc, *solved[title])
        axes.set_title(f"{title}, gamma = {GAMMA}")
    yield "frozen_lake.png", figure


def solve(attempt: Attempt, P: Any) -> tuple[Any, Any]:
    """The values and the policy, each None if its function does not work yet."""

    def actions(greedy_policy: Any) -> list[int]:
        chosen = as_table(greedy_policy(P, V.copy(), GAMMA), (len(P),))
        return [as_action(a, len(_MOVES)) for a in chosen]

    V = attempt("value_iteration", lambda solver: as_table(solver(P, GAMMA, TOL), (len(P),)))
    return V, None if V is None else attempt("greedy_policy", actions)


def draw_lake(axes: Axes, tiles: Any, V: Any, policy: Any) -> None:
    colours = np.where(tiles == b"H", np.nan, V.reshape(tiles.shape))
    axes.imshow(colours, cmap="YlGn", vmin=0, vmax=1.6)
    axes.set(facecolor="0.7", xticks=[], yticks=[])
    for s, (y, x) in enumerate(np.ndindex(tiles.shape)):
        axes.text(x, y + 0.33, f"{V[s]:.2f}", ha="center", va="center")
        if tiles[y, x] in _ENDS:
            axes.text(x, y - 0.1, _ENDS[tiles[y, x]], ha="center", va="center", weight="bold")
        elif policy:
            dx, dy = np.multiply(_MOVES[policy[s]], 0.2)
            axes.annotate(
                "", (x + dx, y - 0.1 + dy), (x - dx, y - 0.1 - dy), arrowprops={"width": 2}
            )
