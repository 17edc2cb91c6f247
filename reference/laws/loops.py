"""Laws of any training loop, judged on the trajectory that it took."""

from collections.abc import Sequence

from reference.precision import number
from reference.replay import Case, Run

SHORT_RUN = 12

Working = tuple[tuple[int, ...], str]
"""The entry that a step changes, and that step written out."""


def plays_episodes(case: Case, run: Run) -> str | None:
    for count, steps in enumerate(run.episodes[: case["episodes"]], start=1):
        *_, terminated, truncated = steps[-1]
        if not (terminated or truncated):
            return f"It left episode {count} after {len(steps)} steps, before that had ended."
    if (played := len(run.episodes)) != case["episodes"]:
        return f"It played {played} episode{'s' * (played != 1)}; expected {case['episodes']}."
    return None


def explain_table(
    name: str, entry: tuple[int, ...], got: float, expected: float, steps: Sequence[Working]
) -> str:
    """Shows a short run whole, and of a longer one the last steps that change the wrong entry."""
    label = f"{name}[{', '.join(map(str, entry))}]"
    verdict = f"It returned {label} = {number(got)}; expected {number(expected)}."
    lines = [line for _, line in steps]
    heading = "These are the steps, each with its right update:"
    if len(steps) > SHORT_RUN:
        lines = [line for changed, line in steps if changed == entry][-SHORT_RUN // 2 :]
        heading = f"Of the {len(steps):,} steps, these are the last that update it:"
    if not any(changed == entry for changed, _ in steps):
        verdict += " No step updates that entry."
    shown = "\n".join(f"    {line}" for line in lines)
    return f"{verdict} {heading}\n\n{shown}" if lines else verdict
