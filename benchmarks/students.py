"""Writes a class of distinct `control` submissions, each labelled by how it was made.

The styles are drawn about as often as they occur in 23 right public solutions by learners.
"""

import random
import re
from pathlib import Path

TEMPLATE = """\
# Homework 4, student {number}
import random
from collections import defaultdict

import numpy as np


def epsilon_greedy(Q, s, epsilon):
    return choose(Q[s], epsilon, lambda: {draw})


def choose(values, epsilon, explore):
{choose}


def q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma):
    future = 0 if terminated else np.max(Q[s_next])
    return blend(Q[s, a], r + gamma * future, alpha)


def sarsa_update(Q, s, a, r, s_next, a_next, terminated, alpha, gamma):
    future = 0 if terminated else Q[s_next, a_next]
    return blend(Q[s, a], r + gamma * future, alpha)


def blend(old, target, alpha):
    return {blend}


def offline_q_learning(transitions, n_states, n_actions, alpha, gamma, passes):
    Q = np.zeros((n_states, n_actions))
    for _ in range(passes):
        for s, a, r, s_next, terminated in transitions:
            Q[s, a] = q_learning_update(Q, s, a, r, s_next, terminated, alpha, gamma)
    return Q


def q_learning(env, episodes, alpha, gamma, epsilon):
    n, m = env.observation_space.n, env.action_space.n
    Q = {table}
    for episode in range(episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = choose({row_s}, epsilon, {explore})
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            best = max({row_next})
            {entry} = blend({entry}, r + gamma * best{mask}, alpha)
            s = s_next
    return Q


def sarsa(env, episodes, alpha, gamma, epsilon):
    n, m = env.observation_space.n, env.action_space.n
    Q = {table}
    for episode in range(episodes):
        s, _ = env.reset()
        a = choose({row_s}, epsilon, {explore})
        done = False
        while not done:
            s_next, r, terminated, truncated, _ = env.step(a)
            done = terminated or truncated
            a_next = choose({row_next}, epsilon, {explore})
            later = {entry_next}
            {entry} = blend({entry}, r + gamma * later{mask}, alpha)
            s, a = s_next, a_next
    return Q
"""

# Each table: how it is made, a row, and an entry.
TABLES = {
    ("defaultdict(float)", "[Q[{s}, b] for b in range(m)]", "Q[{s}, {a}]"): 12,
    ("defaultdict(lambda: np.zeros(m))", "Q[{s}]", "Q[{s}][{a}]"): 7,
    ("np.zeros((n, m))", "Q[{s}]", "Q[{s}, {a}]"): 4,
}
CHOICES = {
    "    if {coin} < epsilon:\n        return explore()\n    return np.argmax(values)": 12,
    "    if {coin} > epsilon:\n        return np.argmax(values)\n    return explore()": 5,
    "    chances = np.full(len(values), epsilon / len(values))\n"
    "    chances[np.argmax(values)] += 1 - epsilon\n"
    "    return np.random.choice(len(values), p=chances)": 4,
}
COINS = {"random.random()": 12, "np.random.rand()": 11}
EXPLORERS = {
    "env.action_space.sample": 11,
    "lambda: np.random.randint(m)": 4,
    "lambda: random.choice(range(m))": 2,
}
BLENDS = {"(1 - alpha) * old + alpha * target": 12, "old + alpha * (target - old)": 11}
MASKS = {"": 15, " * (not terminated)": 8}

# Each is a pattern and what replaces it.
MISTAKES = {
    "time-limit-as-terminal": (
        r"(best|later)( \* \(not terminated\))?, alpha",
        r"\1 * (not done), alpha",
    ),
    "sarsa-uses-max": (
        r"a_next = choose\((.*?), epsilon(.*)\n( +)later = .*",
        r"a_next = choose(\1, epsilon\2\n\3later = max(\1)",
    ),
    "sarsa-redraws-action": (
        r"(?s)a_next = (choose[^\n]*)(.*)s, a = s_next, a_next",
        r"a_next = \1\2s, a = s_next, \1",
    ),
    "epsilon-swapped": (r"(def choose.*\n)", r"\1    epsilon = 1 - epsilon\n"),
    "max-starts-at-zero": (r"best = max\((.*)\)", r"best = max(0, *\1)"),
    "no-discount": (r"gamma \* (best|later)", r"\1"),
    "ignores-terminated": (r"0 if terminated else ", ""),
    "no-final-update": (r"( +)(a_next = choose)", r"\1if done:\n\1    break\n\1\2"),
    "explores-first-step-only": (r"(a_next = choose\(.*?), epsilon", r"\1, 0"),
}
CRASHES = [
    (r"s_next, r, terminated, truncated, _ =", "s_next, r, done, info ="),
    (r"later = ", "latter = "),
    (r"range\(passes\):", "range(passes)"),
]
HANG = (r"s = s_next\n", "while s != s_next:\n                pass\n")


def submission(number: int, rng: random.Random, edit: tuple[str, str] | None) -> str:
    def pick(weights):
        return rng.choices(list(weights), list(weights.values()))[0]

    table, row, entry = pick(TABLES)
    text = TEMPLATE.format(
        number=number,
        draw=rng.choice(["np.random.randint(len(Q[s]))", "random.randrange(Q.shape[1])"]),
        choose=pick(CHOICES).format(coin=pick(COINS)),
        blend=pick(BLENDS),
        table=table,
        row_s=row.format(s="s"),
        row_next=row.format(s="s_next"),
        entry=entry.format(s="s", a="a"),
        entry_next=entry.format(s="s_next", a="a_next"),
        explore=pick(EXPLORERS),
        mask=pick(MASKS),
    )
    if edit:
        text, count = re.subn(*edit, text)
        assert count, edit
    return re.sub(r"\b(choose|blend)\b", rf"\1_{number}", text)


def write_class(folder: Path, count: int, hanging: bool = False) -> dict[str, str]:
    """Of every 20, 14 are right, 5 have a mistake and 1 crashes. Gives each student's label."""
    rng, labels = random.Random(0), {}
    folder.mkdir(parents=True)
    for number in range(count):
        if hanging:
            label, edit = "hangs", HANG
        elif number % 20 == 19:
            label, edit = "crashes", rng.choice(CRASHES)
        elif number % 4 == 1:
            label, edit = rng.choice(list(MISTAKES.items()))
        else:
            label, edit = "right", None
        name = f"student{number:04}"
        (folder / f"{name}.py").write_text(submission(number, rng, edit))
        labels[name] = label
    return labels
