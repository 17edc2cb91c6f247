"""The judge's side of a training loop, for any assignment that has one."""

from collections.abc import Callable
from itertools import chain, cycle
from typing import Any

import gymnasium as gym

from assignments.harness.forms import Shape, as_table
from assignments.harness.recording import World
from grader import Case, Evidence, Mistake, call_source
from reference.replay import Run, Step

Loop = Callable[..., Any]

_FORGED = "It changed the environment's record of the run."
# The pair (s, info) is used as an index or a key, and no line takes it apart. Each lookahead runs
# once, from the start, so that a student's text cannot make the search backtrack for long.
_RESET_NOT_UNPACKED = (
    r"(?s:\A(?=.*(only integers, slices|not tuple|unhashable type: 'dict'))"
    r"(?=.*^[ \t]*(?P<pair>\w+) ?= ?[\w.]+\.reset\([^()]*\)[ \t]*$)"
    r"(?!.*(\b(?P=pair)\[0\]|, ?\w+ ?= ?(?P=pair)$)))"
)
_ENV_CLASS = """\
import gymnasium as gym

class Env(gym.Env):
    observation_space, action_space = gym.spaces.Discrete({n}), gym.spaces.Discrete({m})
    moves = {{  # moves[s][a] is (s_next, r)
{moves}
    }}
    plan = {plan}  # episodes: start, length, truncated
    episode, t, length = -1, 1, 1
    def reset(self, seed=None, options=None):
        self.episode, self.t = self.episode + (self.t > 0), 0
        self.s, self.length, self.cut = self.plan[self.episode % len(self.plan)]
        return self.s, {{}}
    def step(self, a):
        assert self.t < self.length, "no episode is running"
        (self.s, r), self.t = self.moves[self.s][a], self.t + 1
        if self.t >= self.length and not self.cut:
            return {terminal}, r, True, False, {{}}
        return self.s, r, False, self.t >= self.length, {{}}
"""


def run_form(
    shape_of: Callable[[World], Shape], name: str = "It returned"
) -> Callable[[Any, Case], Run]:
    """The form of a loop's result. The trajectory is rebuilt from the actions alone."""

    def read(record: Any, case: Case) -> Run:
        world = World(**case["env"])
        match record:
            case {"table": table, "actions": list(actions), "same_seed": bool(same_seed)}:
                episodes = _rebuilt(world, actions)
                return Run(as_table(table, shape_of(world), name), episodes, same_seed)
        raise ValueError(_FORGED)

    return read


def _rebuilt(world: World, played: list[Any]) -> list[list[Step]]:
    # Every step but an episode's last is one of these, so each is made only once.
    inner = [
        [(s, a, r, s_next, False, False) for a, (s_next, r) in enumerate(row)]
        for s, row in enumerate(world.moves)
    ]
    if not all(type(actions) is list and actions for actions in played):
        raise ValueError(_FORGED)
    taken = list(chain.from_iterable(played))
    if set(map(type, taken)) - {int} or set(taken) - set(range(world.shape[1])):
        raise ValueError(_FORGED)
    episodes = []
    for actions, (s, length, cut) in zip(played, cycle(world.plan)):
        if len(actions) > length:
            raise ValueError(_FORGED)
        steps: list[Step] = []
        for a in actions:
            steps.append(step := inner[s][a])
            s = step[3]
        if len(actions) == length:
            s, a = step[:2]
            s_next, r, terminated, truncated = world.move(s, a, True, cut)
            steps[-1] = (s, a, r, s_next, terminated, truncated)
        episodes.append(steps)
    return episodes


def env_source(case: Case) -> str:
    """A class `Env` that behaves like the case's environment, and needs nothing of the grader."""
    world = World(**case["env"])
    moves = "\n".join(f"        {s}: {row}," for s, row in enumerate(world.moves) if row)
    n, m = world.shape
    return _ENV_CLASS.format(n=n, m=m, moves=moves, plan=world.plan, terminal=world.terminal)


def show_run(name: str, case: Case) -> str:
    call = call_source(name, {key: value for key, value in case.items() if key != "env"})
    return env_source(case) + "\n" + call.replace(f"{name}(", f"{name}(Env(), ")


def remark_on_seeds(run: Run) -> str | None:
    if not run.same_seed:
        return None
    return (
        "Every env.reset() is given the same seed. That costs no points, but in a random "
        "environment each episode would then meet the same luck. Seed the first reset only."
    )


class Altered(gym.Wrapper[int, int, int, int]):
    """Shows a right loop what a mistaken loop makes of each step."""

    def __init__(self, env: gym.Env[int, int], alter: Callable[..., tuple[Any, ...]]) -> None:
        super().__init__(env)
        self._alter = alter

    def step(self, action: int) -> Any:
        return self._alter(*self.env.step(action))


def merge_flags(s: int, r: float, terminated: bool, truncated: bool, info: Any) -> tuple[Any, ...]:
    return s, r, terminated or truncated, False, info


def _drop_truncated(s: int, r: float, terminated: bool, _: bool, info: Any) -> tuple[Any, ...]:
    return s, r, terminated, False, info


class _NeverReset(gym.Wrapper[int, int, int, int]):
    def reset(self, **_: Any) -> Any:
        return 0, {}


TIME_LIMIT_AS_TERMINAL = (
    "time-limit-as-terminal",
    "A truncated step is treated like a terminated one, but a time limit is not a terminal "
    "state: the target must still include the next state's value.",
)


def environment_mistakes(loop: Loop, episodes_at: int = 0) -> list[Mistake]:
    """The mistakes that any loop can make in driving its environment.

    They expect the checks `episodes` and `time_limit`. `episodes_at` is the place of the number
    of episodes among the arguments after `env`.
    """

    def old_interface(env: Any, *_: Any, **__: Any) -> None:
        env.reset()
        _s_next, _r, _done, _info = env.step(0)

    def playing(count: Callable[[int], int]) -> tuple[Loop, Callable[[Evidence], bool]]:
        def wrong(env: Any, *args: Any, **extras: Any) -> Any:
            changed = [*args[:episodes_at], count(args[episodes_at]), *args[episodes_at + 1 :]]
            return loop(env, *changed, **extras)

        def recognise(evidence: Evidence) -> bool:
            counts = {(len(run.episodes), case["episodes"]) for case, run in evidence}
            # A script's extra episode passes for evaluation where it leaves the table as it was.
            shown = (
                (played, asked) for played, asked in counts if not played == asked < count(asked)
            )
            fits = {played == count(asked) for played, asked in shown}
            return fits == {True}

        return wrong, recognise

    def on(wrap: Callable[[Any], Any]) -> Loop:
        return lambda env, *args, **extras: loop(wrap(env), *args, **extras)

    return [
        Mistake(
            "old-gym-interface",
            "This is written for the old Gym. In Gymnasium, env.reset() returns (s, info), "
            "env.step(a) returns (s_next, r, terminated, truncated, info), sizes are "
            "env.observation_space.n and env.action_space.n, and there is no env.seed().",
            old_interface,
            symptom=r"(?m)^[ \t]*\(?\w+(, ?\w+){3}\)? ?= ?[\w.]+\.step\(|"
            r"'RecordingEnv' object has no attribute '(seed|nS|nA)'|" + _RESET_NOT_UNPACKED,
        ),
        Mistake(
            "no-reset",
            "Each episode must begin with env.reset(), which also gives its start state.",
            on(_NeverReset),
            symptom=r"called before env\.reset",
        ),
        Mistake(
            "ignores-truncated",
            "The loop keeps stepping after truncated is true, but that ends the episode too.",
            on(lambda env: Altered(env, _drop_truncated)),
            recognise=_has_no_truncated_run,
            symptom="after the episode had been truncated",
            only_in=["time_limit"],
        ),
        *(
            Mistake(
                "episode-count-off-by-one",
                "The loop plays one episode more or fewer than it is asked for.",
                *playing(count),
                only_in=["episodes"],
            )
            for count in (lambda asked: asked - 1, lambda asked: asked + 1)
        ),
        Mistake(
            "stops-after-one-episode",
            "Only one episode is played. Is the return inside the loop, or `done` never set back?",
            *playing(lambda asked: 1),
        ),
        Mistake(
            "step-cap",
            "Episodes are cut off after a fixed number of steps. Play each until the environment "
            "says that it has ended.",
            on(lambda env: gym.wrappers.TimeLimit(env, 100)),
            recognise=_has_step_cap,
            only_in=["episodes"],
        ),
    ]


def _has_no_truncated_run(evidence: Evidence) -> bool:
    """With this mistake, every call that meets a time limit crashes and gives no evidence."""
    return not any(cut for case, _ in evidence for *_, cut in case["env"]["plan"])


def _has_step_cap(evidence: Evidence) -> bool:
    episodes = [steps for _, run in evidence for steps in run.episodes]
    cap = max(map(len, episodes))
    unfinished = {len(steps) for steps in episodes if not any(steps[-1][4:])}
    return cap >= 10 and unfinished == {cap}
