"""The laws of planning hold for the reference, and each one rejects a wrong implementation."""

from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import exact, mdp, planning
from reference.cases import planning as cases
from reference.cases.numbers import distinct
from reference.laws import planning as laws

TOL = 1e-7
SLACK = 1e-9
randoms = st.randoms(use_true_random=False)


def problem(rng, largest=3):
    """A model with costs, gains and terminated outcomes, in which actions differ by state."""
    P = cases.model(rng, rng.randint(1, largest), ending=0.2)
    for s in range(1, len(P)):
        if rng.random() < 0.3:
            del P[s][rng.choice(list(P[s]))]
    return P, rng.choice([0.0, 0.5, 0.8, 0.9])


def any_policy(rng, P):
    return np.array([rng.choice(list(P[s])) for s in P])


def close(got, expected, gamma):
    """Two results, each within TOL / (1 - gamma) of the truth."""
    return np.allclose(got, expected, rtol=0, atol=2 * TOL / (1 - gamma))


def changed(P, change):
    return {s: {a: [change(*o) for o in P[s][a]] for a in P[s]} for s in P}


def backup(code, P, V, gamma):
    return code.action_values(P, V, gamma).max(axis=1)


def return_is_first_reward_plus_discounted_rest(code, rng):
    rewards, gamma = cases.rewards(rng, rng.randint(0, 9)).values()
    rest = code.discounted_return(rewards[1:], gamma)
    assert code.discounted_return(rewards, gamma) == pytest.approx(rewards[0] + gamma * rest)


def optimal_values_are_a_fixed_point(code, rng):
    P, gamma = problem(rng)
    V = code.value_iteration(P, gamma, TOL)
    assert np.abs(exact.Matrices.of(P).action_values(V, gamma).max(axis=1) - V).max() <= TOL


def optimal_action_values_are_a_fixed_point(code, rng):
    P, gamma = problem(rng)
    Q = code.q_value_iteration(P, gamma, TOL)
    again = exact.Matrices.of(P).action_values(Q.max(axis=1), gamma)
    assert np.allclose(again, Q, rtol=0, atol=TOL)


def backup_is_monotone(code, rng):
    P, gamma = problem(rng)
    V = distinct(rng, (len(P),))
    higher = V + [rng.randint(0, 5) for _ in P]
    assert (backup(code, P, V, gamma) <= backup(code, P, higher, gamma) + SLACK).all()


def backup_is_a_contraction(code, rng):
    P, gamma = problem(rng)
    V, W = distinct(rng, (2, len(P)))
    gap = np.abs(backup(code, P, V, gamma) - backup(code, P, W, gamma)).max()
    assert gap <= gamma * np.abs(V - W).max() + SLACK


def error_shrinks_by_gamma_with_each_sweep(code, rng):
    P, gamma = problem(rng)
    true, V = exact.optimal_values(P, gamma), distinct(rng, (len(P),))
    first = np.abs(V - true).max()
    for k in range(1, 20):
        V = backup(code, P, V, gamma)
        assert np.abs(V - true).max() <= gamma**k * first + SLACK


def optimal_value_is_the_best_action_value(code, rng):
    P, gamma = problem(rng)
    best = code.q_value_iteration(P, gamma, TOL).max(axis=1)
    assert close(code.value_iteration(P, gamma, TOL), best, gamma)


def greedy_policy_attains_the_optimal_values(code, rng):
    P, gamma = problem(rng)
    V = exact.optimal_values(P, gamma)
    assert close(exact.policy_values(P, code.greedy_policy(P, V, gamma), gamma), V, gamma)


def no_policy_beats_the_optimal_values(code, rng):
    P, gamma = problem(rng, largest=2)
    values = [exact.policy_values(P, policy, gamma) for policy in product(*P.values())]
    assert close(code.value_iteration(P, gamma, TOL), np.max(values, axis=0), gamma)
    assert close(exact.optimal_values(P, gamma), np.max(values, axis=0), gamma)


def evaluation_equals_the_linear_solve(code, rng):
    P, gamma = problem(rng)
    policy = any_policy(rng, P)
    solved = exact.policy_values(P, policy, gamma)
    assert close(code.policy_evaluation(P, policy, gamma, TOL), solved, gamma)


def scaling_rewards_scales_values(code, rng):
    P, gamma = problem(rng)
    factor = rng.choice([0.01, 3, 1000])
    scaled = changed(P, lambda p, s_next, r, end: (p, s_next, factor * r, end))
    V = code.value_iteration(scaled, gamma, TOL * factor)
    assert close(V / factor, code.value_iteration(P, gamma, TOL), gamma)


def renaming_states_moves_their_values(code, rng):
    P, gamma = problem(rng)
    name = rng.sample(list(P), len(P))
    moved = changed(P, lambda p, s_next, r, end: (p, name[s_next], r, end))
    V = code.value_iteration({name[s]: moved[s] for s in P}, gamma, TOL)
    assert close(V[name], code.value_iteration(P, gamma, TOL), gamma)


def state_rewards_can_be_paid_on_transitions(code, rng):
    T, r, gamma, _ = cases.ending_state_rewards(rng, rng.randint(1, 4)).values()
    # Each terminal state gets a paying step to one more state, which ends the episode.
    n, m, _ = T.shape
    with_exit = np.pad(T, [(0, 1), (0, 0), (0, 1)])
    with_exit[:n, :, n] = ~T.any(axis=2)
    R = np.broadcast_to(np.append(r, 0)[:, None, None], (n + 1, m, n + 1))
    V = code.state_reward_value_iteration(T, r, gamma, 300)
    rewritten = mdp.from_transition_rewards(with_exit, R, terminal=[n])
    assert close(exact.optimal_values(rewritten, gamma), [*V, 0], gamma)
    assert close(exact.optimal_values(mdp.from_state_rewards(T, r), gamma), V, gamma)


def misreading(function, change):
    return lambda P, *args: function(changed(P, change), *args)


def never_ends(p, s_next, r, end):
    return p, s_next, r, False


def evenly(p, s_next, r, end):
    return 1, s_next, r, end


WRONG = {
    return_is_first_reward_plus_discounted_rest: {
        "discounted_return": lambda r, gamma: planning.discounted_return(r[::-1], gamma)
    },
    optimal_values_are_a_fixed_point: {
        "value_iteration": lambda P, gamma, tol: planning.value_iteration(P, gamma, 100 * tol)
    },
    optimal_action_values_are_a_fixed_point: {
        "q_value_iteration": misreading(planning.q_value_iteration, never_ends)
    },
    backup_is_monotone: {"action_values": lambda P, V, gamma: planning.action_values(P, -V, gamma)},
    backup_is_a_contraction: {"action_values": lambda P, V, _: planning.action_values(P, V, 1)},
    error_shrinks_by_gamma_with_each_sweep: {
        "action_values": misreading(planning.action_values, evenly)
    },
    optimal_value_is_the_best_action_value: {
        "q_value_iteration": lambda *args: planning.q_value_iteration(*args).clip(min=0)
    },
    greedy_policy_attains_the_optimal_values: {
        "greedy_policy": lambda P, V, _: planning.greedy_policy(P, V, 0)
    },
    no_policy_beats_the_optimal_values: {
        "value_iteration": lambda P, *args: planning.policy_evaluation(
            P, [min(P[s]) for s in P], *args
        )
    },
    evaluation_equals_the_linear_solve: {
        "policy_evaluation": lambda P, _, *args: planning.value_iteration(P, *args)
    },
    scaling_rewards_scales_values: {
        "value_iteration": lambda *args: planning.value_iteration(*args).clip(min=-10)
    },
    renaming_states_moves_their_values: {
        "value_iteration": misreading(
            planning.value_iteration, lambda p, s_next, r, end: (p, s_next, r, end or s_next == 0)
        )
    },
    state_rewards_can_be_paid_on_transitions: {
        "state_reward_value_iteration": lambda T, r, *args: planning.state_reward_value_iteration(
            T, r * T.any(axis=(1, 2)), *args
        )
    },
}
each_law = pytest.mark.parametrize("law", WRONG, ids=lambda law: law.__name__)


@each_law
@given(rng=randoms)
def test_the_reference_obeys(law, rng):
    law(planning, rng)


@each_law
def test_a_wrong_implementation_breaks(law):
    wrong = SimpleNamespace(**vars(planning) | WRONG[law])
    with pytest.raises(AssertionError):
        for seed in range(40):
            law(wrong, Random(seed))


def evaluating(generator):
    return lambda rng, size: cases.with_policy(rng, generator(rng, size))


PROBLEMS = [cases.episodic, cases.continuing, cases.negative, cases.ending, cases.lone_loop]
LOOKAHEADS = [cases.mixed_lookahead, cases.positive_lookahead, cases.ending_lookahead]
JUDGED = [
    (planning.discounted_return, laws.sums_rewards, [cases.rewards, cases.no_rewards]),
    (planning.action_values, laws.looks_ahead, LOOKAHEADS),
    (planning.policy_evaluation, laws.evaluates_policy, [*map(evaluating, PROBLEMS)]),
    (planning.value_iteration, laws.finds_optimal_values, PROBLEMS),
    (planning.q_value_iteration, laws.finds_optimal_action_values, PROBLEMS),
    (
        planning.state_reward_value_iteration,
        laws.sweeps_state_rewards,
        [cases.state_rewards, cases.negative_state_rewards, cases.ending_state_rewards],
    ),
]


@pytest.mark.parametrize(("solution", "law", "generators"), JUDGED)
@given(rng=randoms, size=st.integers(1, 6))
def test_a_grading_law_accepts_only_the_right_result(solution, law, generators, rng, size):
    case = rng.choice(generators)(rng, size)
    right = solution(**case)
    assert law(case, right) is None
    assert law(case, np.float32(right)) is None
    assert "expected" in law(case, right + 0.01 * np.abs(right).max() + 1)
    assert "nan" in law(case, right * np.nan)


@given(rng=randoms, size=st.integers(1, 6))
def test_the_greedy_law_accepts_only_best_actions(rng, size):
    case = rng.choice(LOOKAHEADS)(rng, size)
    Q = planning.action_values(**case)
    assert laws.is_greedy(case, Q.argmax(axis=1)) is None
    assert laws.is_greedy(case, Q.shape[1] - 1 - Q[:, ::-1].argmax(axis=1)) is None
    if np.ptp(Q, axis=1).max() > 1e-3 * laws.largest_number(case["P"], case["V"]):
        assert "is worth more" in laws.is_greedy(case, Q.argmin(axis=1))
