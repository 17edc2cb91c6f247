"""Small problems whose values are published or can be worked out by hand."""

import numpy as np

from reference.mdp import Model, Table

GRID_CELLS = [(row, column) for row in range(3) for column in range(4) if (row, column) != (1, 1)]
"""The row and column of each state of the grid, from the top left. (1, 1) is a wall."""
UP, RIGHT, DOWN, LEFT = range(4)
_STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_EXITS = {(0, 3): 1.0, (1, 3): -1.0}

STAY, QUIT = range(2)


def grid(step_reward: float = -0.04) -> tuple[Table, Table]:
    """T and r of Russell and Norvig's 4x3 grid. A move slips to each side one time in ten."""
    T = np.zeros((len(GRID_CELLS), len(_STEPS), len(GRID_CELLS)))
    for s, (row, column) in enumerate(GRID_CELLS):
        if (row, column) in _EXITS:
            continue
        for a in range(len(_STEPS)):
            for turn, p in ((0, 0.8), (1, 0.1), (-1, 0.1)):
                down, right = _STEPS[(a + turn) % len(_STEPS)]
                cell = row + down, column + right
                T[s, a, GRID_CELLS.index(cell) if cell in GRID_CELLS else s] += p
    return T, np.array([_EXITS.get(cell, step_reward) for cell in GRID_CELLS])


def dice_game() -> Model:
    """In state 0, quitting pays 10 and ends; staying pays 4 and ends one time in three."""
    return {
        0: {STAY: [(2 / 3, 0, 4.0, False), (1 / 3, 1, 4.0, True)], QUIT: [(1.0, 1, 10.0, True)]},
        1: {STAY: [(1.0, 1, 0.0, True)]},
    }
