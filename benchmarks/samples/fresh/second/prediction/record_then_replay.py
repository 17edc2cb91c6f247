"""The policy never looks at V, so all the playing can be done first."""
from dataclasses import dataclass
from itertools import chain, groupby
from operator import attrgetter


@dataclass(frozen=True)
class Step:
    s: int
    a: int
    r: float
    s_next: int
    terminated: bool

    def target(self, V, gamma):
        return self.r + (0.0 if self.terminated else gamma * V[self.s_next])


def grouped(transitions, *fields):
    key = attrgetter(*fields)
    for k, steps in groupby(sorted((Step(*t) for t in transitions), key=key), key):
        yield k, list(steps)


def estimate_model(transitions, n_states, n_actions):
    T = [[[0.0] * n_states for _ in range(n_actions)] for _ in range(n_states)]
    R = [[0.0] * n_actions for _ in range(n_states)]
    for (s, a), steps in grouped(transitions, "s", "a"):
        for step in steps:
            T[s][a][step.s_next] += 1 / len(steps)
            R[s][a] += step.r / len(steps)
    return T, R


def sample_average_values(transitions, V, gamma):
    result = V.tolist()
    for s, steps in grouped(transitions, "s"):
        result[s] = sum(step.target(V, gamma) for step in steps) / len(steps)
    return result


def td_update(V, s, r, s_next, terminated, alpha, gamma):
    return V[s] - alpha * (V[s] - Step(s, 0, r, s_next, terminated).target(V, gamma))


def rollout(env, policy):
    s, _ = env.reset()
    terminated = truncated = False
    while not (terminated or truncated):
        s_next, r, terminated, truncated, _ = env.step(policy[s])
        yield Step(s, policy[s], r, s_next, terminated)
        s = s_next


def td_prediction(env, policy, episodes, alpha, gamma):
    log = [list(rollout(env, policy)) for _ in range(episodes)]
    env.close()
    V = [0.0] * len(policy)
    for step in chain.from_iterable(log):
        V[step.s] += alpha * (step.target(V, gamma) - V[step.s])
    return V
