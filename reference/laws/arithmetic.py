"""Writes out a calculation, and shortens a long one."""

from collections.abc import Sequence

from reference.precision import number, term

_MOST_SHOWN = 8


def block(lines: Sequence[str], *closing: str) -> str:
    """Indented lines, of which only the first few are shown, and then the closing ones."""
    left_out = len(lines) - _MOST_SHOWN
    shown = [*lines[:_MOST_SHOWN], *[f"... and {left_out} more"] * (left_out > 0), *closing]
    return "\n".join(f"    {line}" for line in shown)


def added(terms: Sequence[float]) -> str:
    more = ["..."] * (len(terms) > _MOST_SHOWN)
    return " + ".join([number(terms[0]), *map(term, terms[1:_MOST_SHOWN]), *more])


def averaged(terms: Sequence[float]) -> str:
    return f"({added(terms)}) / {len(terms)} = {number(sum(terms) / len(terms))}"


def target(r: float, future: float, terminated: bool, gamma: float) -> str:
    if terminated:
        return f"{number(r)} (terminated, so the reward alone)"
    return f"{number(r)} + {number(gamma)} * {term(future)} = {number(r + gamma * future)}"


def mismatch(name: str, entry: Sequence[int], got: float, expected: float) -> str:
    label = f"{name}[{', '.join(map(str, entry))}]"
    return f"It returned {label} = {number(got)}; expected {number(expected)}."
