"""Known mistakes in REINFORCE's gradient.

Many texts leave out the factor gamma ** t, so each mistake is recognised with or without it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from assignments import formulas
from grader import Evidence, Mistake, swap
from reference.deep import log_policy_gradient, reinforce_gradient, returns_from, softmax

from .matching import REPEATS_OVERWRITTEN, SIGN_FLIPPED, Rule, reproduces

_TEXTS = {slip.id: slip.text for slip in formulas.SLIPS}


def _without_factor(rule: Rule) -> Rule:
    return partial(rule, discount_steps=False)


def _mistake(id: str, text: str, rule: Rule, check: str = "gradient") -> Mistake:
    def recognise(evidence: Evidence) -> bool:
        return reproduces(rule, evidence) or reproduces(_without_factor(rule), evidence)

    return Mistake(id, text, rule, recognise, only_in=[check])


def _with_returns(returns: Callable[[list[float], float], Any]) -> Rule:
    return swap(reinforce_gradient, returns_from=returns)


def _with_direction(direction: Callable[[Any, int], Any]) -> Rule:
    return swap(reinforce_gradient, log_policy_gradient=direction)


def _with_policy(policy: Callable[[Any], Any]) -> Rule:
    return swap(reinforce_gradient, softmax=policy)


def _one_hot(chances: Any, a: int) -> Any:
    return np.eye(len(chances))[a]


def _centred(rewards: list[float], gamma: float) -> Any:
    G = np.array(returns_from(rewards, gamma))
    return G - G.mean()


def _standardised(rewards: list[float], gamma: float) -> Any:
    G = _centred(rewards, gamma)
    return G / (G.std() + 1e-8)


def _stored_like_rewards(rewards: list[float], gamma: float) -> Any:
    return np.array(returns_from(rewards, gamma)).astype(np.array(rewards).dtype)


def _built_in_rewards(rewards: list[float], gamma: float) -> Any:
    G = np.array(rewards)
    for t in reversed(range(len(G) - 1)):
        G[t] = G[t] + gamma * G[t + 1]
    return G


def _one_visit_each(which: int) -> Rule:
    """Of each state's visits only the first (0) or the last (-1) is kept."""

    def wrong(theta: Any, episode: list[Any], gamma: float, **extras: Any) -> Any:
        states = np.array([s for s, _, _ in episode])
        kept = np.array([t == np.flatnonzero(states == s)[which] for t, s in enumerate(states)])
        rule = _with_returns(lambda *args: kept * returns_from(*args))
        return rule(theta, episode, gamma, **extras)

    return wrong


_IN_GRADIENT = [
    _mistake(*SIGN_FLIPPED, _with_direction(lambda pi, a: -log_policy_gradient(pi, a))),
    _mistake(
        "only-chosen-entry",
        "Only the entry of the action taken changes. Through the softmax, every other action b "
        "of that state gets -pi(b | s) too.",
        _with_direction(lambda pi, a: _one_hot(pi, a) * (1 - pi)),
    ),
    _mistake(
        "softmax-term-missing",
        "The gradient of log softmax is the one-hot action minus pi(. | s), and pi is left out.",
        _with_direction(_one_hot),
    ),
    _mistake(
        "gradient-of-probability",
        "This differentiates pi(a | s) where it must differentiate log pi(a | s).",
        _with_direction(lambda pi, a: pi[a] * log_policy_gradient(pi, a)),
    ),
    *(
        _mistake(
            "softmax-over-wrong-axis",
            "The softmax must be over the actions of one state, so that each row of pi sums to 1.",
            _with_policy(policy),
        )
        for policy in (
            lambda theta: softmax(theta.T).T,
            lambda theta: softmax(theta.reshape(1, -1)).reshape(theta.shape),
        )
    ),
    _mistake(
        "no-softmax",
        "theta[s] is used as if it held probabilities. They are softmax(theta[s]).",
        _with_policy(lambda theta: theta),
    ),
    *(
        _mistake(id, _TEXTS[id], _with_returns(returns))
        for id, returns in {
            "no-discount": lambda rewards, gamma: returns_from(rewards, 1),
            "discounted-reward": lambda r, gamma: gamma * np.array(returns_from(r, gamma)),
        }.items()
    ),
    _mistake(
        "reward-for-return",
        "Each step is weighted by its own reward alone, not by the return from that step on.",
        _with_returns(lambda rewards, gamma: rewards),
    ),
    _mistake(
        "whole-episode-return",
        "Every step is weighted by the return of the whole episode. G_t counts only the rewards "
        "from step t on.",
        _with_returns(lambda rewards, gamma: returns_from(rewards, gamma)[:1] * len(rewards)),
    ),
    _mistake(
        "return-skips-own-reward",
        "G_t starts one step late. The reward in (s, a, r) is that step's own, and comes first.",
        _with_returns(lambda rewards, gamma: [*returns_from(rewards, gamma)[1:], 0]),
    ),
    _mistake(
        "return-of-past-rewards",
        "The return is built up from the first step on, so it holds earlier rewards. G_t holds "
        "the later ones: build it from the last step back.",
        _with_returns(lambda rewards, gamma: returns_from(rewards[::-1], gamma)[::-1]),
    ),
    _mistake(
        "returns-reversed",
        "The returns are in reverse order, so the first step gets the last step's return.",
        _with_returns(lambda rewards, gamma: returns_from(rewards, gamma)[::-1]),
    ),
    _mistake(
        "discounted-twice",
        "gamma ** t is applied twice. Within G_t the discount starts again: gamma ** (k - t).",
        _with_returns(lambda r, gamma: gamma ** np.arange(len(r)) * returns_from(r, gamma)),
    ),
    _mistake(
        "mean-not-sum",
        "The result is divided by the number of steps, but it must be their sum.",
        _with_returns(lambda r, gamma: np.array(returns_from(r, gamma)) / len(r)),
    ),
    *(
        _mistake(
            "returns-normalised",
            "The mean return is subtracted, as a baseline. This exercise uses G_t as it is.",
            _with_returns(returns),
        )
        for returns in (_centred, _standardised)
    ),
    *(
        _mistake(
            "integer-returns",
            "The array of returns takes its type from the rewards, as with np.zeros_like. When "
            "those are ints, each return is cut down to a whole number.",
            _with_returns(returns),
        )
        for returns in (_stored_like_rewards, _built_in_rewards)
    ),
]
_IN_REVISITS = [
    _mistake(*REPEATS_OVERWRITTEN, _one_visit_each(which), "revisits") for which in (0, -1)
]

SLIPS = [mistake.wrong for mistake in _IN_GRADIENT]
"""They add up the visits, and keep the factor gamma ** t."""


def _lacks_factor(evidence: Evidence) -> bool:
    rules = [reinforce_gradient, *SLIPS, *(mistake.wrong for mistake in _IN_REVISITS)]
    return any(reproduces(_without_factor(rule), evidence) for rule in rules)


REINFORCE_GRADIENT = [
    *_IN_GRADIENT,
    *_IN_REVISITS,
    Mistake(
        "no-gamma-t",
        "The factor gamma ** t is left out. Many texts do that, but the gradient of the "
        "discounted return from the start has it.",
        _without_factor(reinforce_gradient),
        _lacks_factor,
        only_in=["gamma_t"],
    ),
]
