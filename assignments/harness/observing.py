"""What the self-check reads from a result: the start of a sentence, and numbers that end it."""

from typing import Any

import numpy as np

from assignments.harness.forms import Case, Shape, as_action, as_table, describe, number
from assignments.harness.recording import World
from assignments.harness.scripts import TABLE

Observation = tuple[str, Any]


def returned(shape: Shape, value: Any, case: Case) -> Observation:
    return "It returned", as_table(value, shape).tolist() if shape else number(value)


def policy(value: Any, case: Case) -> Observation:
    actions = as_table(value, (len(case["P"]),)).tolist()
    return "It returned", [int(a) if a.is_integer() else a for a in actions]


def model(names: str, value: Any, case: Case) -> Observation:
    """Of the pair (T, R), the parts that are named."""
    n, m = case["n_states"], case["n_actions"]
    if not (isinstance(value, list | tuple) and len(value) == 2):
        raise ValueError(f"It returned {describe(value)}; expected the pair (T, R).")
    pair = {
        name: as_table(part, shape, f"As {name} it returned").tolist()
        for name, part, shape in zip("TR", value, [(n, m, n), (n, m)], strict=True)
    }
    return f"As {' and '.join(names)} it returned", tuple(pair[name] for name in names)


def drawn_shares(drawn: list[Any], case: Case) -> Observation:
    n_actions = case["Q"].shape[1]
    return _shares([as_action(a, n_actions) for a in drawn], n_actions)


def taken_shares(record: dict[str, Any], case: Case) -> Observation:
    taken = [a for episode in record["actions"][: case["episodes"]] for a in episode]
    return _shares(taken, World(**case["env"]).shape[1])


def _shares(actions: list[int], n_actions: int) -> Observation:
    shares = np.bincount(np.array(actions, int), minlength=n_actions) / max(len(actions), 1)
    return f"Each action's share of {len(actions):,} choices was", shares.round(2).tolist()


def actions_taken(record: dict[str, Any], case: Case) -> Observation:
    lengths = [len(episode) for episode in record["actions"]]
    taken = [a for episode in record["actions"] for a in episode]
    return f"In episodes of {lengths} steps it took the actions", taken


def episodes_played(record: dict[str, Any], case: Case) -> Observation:
    world, played = World(**case["env"]), record["actions"]
    ended = sum(len(actions) == world.episode(k)[1] for k, actions in enumerate(played))
    return "The episodes that it began, and that it played to their end", (len(played), ended)


def table_after(dimensions: int, record: dict[str, Any], case: Case) -> Observation:
    """A table of one dimension holds the values of states, and one of two those of actions."""
    table = as_table(record["table"], World(**case["env"]).shape[:dimensions])
    return f"Having taken the actions {record['actions']}, it returned", table.tolist()


class Plan(list[tuple[int, int, bool]]):
    """A long plan for a `World`, made of stretches of equal episodes, that prints as briefly."""

    def __init__(self, *stretches: tuple[tuple[int, int, bool], int]) -> None:
        super().__init__(episode for episode, count in stretches for _ in range(count))
        self._stretches = stretches

    def __repr__(self) -> str:
        return " + ".join(f"[{episode}] * {count}" for episode, count in self._stretches)


def last_episode_row(record: dict[str, Any], case: Case) -> Observation:
    """For a script whose last episode of training stays in one state, and alone has rewards."""
    last = case["episodes"] - 1
    s = World(**case["env"]).episode(last)[0]
    taken = [a for episode in record["actions"][last : last + 1] for a in episode]
    words = f"Having taken the actions {taken} in its last episode, it had in row {s} of the table"
    return words, _script_table(record, case)[s].tolist()


def episodes_learned_from(record: dict[str, Any], case: Case) -> Observation:
    """Episodes after training have a state of their own, so its row tells if they were learned."""
    asked = case["episodes"]
    went_on = _script_table(record, case)[World(**case["env"]).episode(asked)[0]].any()
    return episodes_played({"actions": record["actions"][: None if went_on else asked]}, case)


def _script_table(record: dict[str, Any], case: Case) -> Any:
    table = record["table"]
    # Only the model scripts give arrays here, thousands of them, and those need no checking.
    is_array = isinstance(table, np.ndarray)
    return table if is_array else as_table(table, World(**case["env"]).shape, f"{TABLE} is")
