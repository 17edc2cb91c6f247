"""Deep Q-learning: the loss, its semi-gradient, and training a network on it."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import swap
from reference.cases import control as tabular
from reference.cases import deep as cases
from reference.cases.planning import model
from reference.control import q_learning_update
from reference.deep import dqn_gradient, dqn_loss, dqn_targets
from reference.dqn import Network, train_dqn
from tests.reference.learning import (
    central_differences,
    corridor,
    discounts,
    mdps,
    optimal_q,
    randoms,
    seeded_env,
)

batches = st.builds(
    lambda generator, rng, size: cases.arguments(cases.FOR_GRADIENT, generator)(rng, size),
    st.sampled_from([cases.batch, cases.negative_batch, cases.terminal_batch]),
    randoms,
    st.integers(1, 6),
)
BATCH = cases.arguments(cases.FOR_GRADIENT, cases.terminal_batch)(Random(0), 4)


def loss_of(case, q, next_q):
    return dqn_loss(q, case["actions"], case["rewards"], next_q, case["terminated"], case["gamma"])


def matches_frozen_differences(gradient, case, target_W):
    next_q = case["next_states"] @ target_W
    # The loss is quadratic in W, so central differences are exact for any step.
    slopes = central_differences(lambda W: loss_of(case, case["states"] @ W, next_q), case["W"], 1)
    return np.allclose(gradient, slopes, rtol=0, atol=1e-8 * np.abs(slopes).max(initial=1))


@given(batches)
def test_gradient_matches_finite_differences_with_the_label_frozen(case):
    assert matches_frozen_differences(dqn_gradient(**case), case, case["W"])


@given(batches)
def test_gradient_takes_its_labels_from_a_target_network(case):
    target_W = 3 - case["W"][::-1]
    assert matches_frozen_differences(dqn_gradient(**case, target_W=target_W), case, target_W)


def test_gradient_through_the_label_or_from_the_wrong_network_does_not_match():
    W, states, next_states = BATCH["W"], BATCH["states"], BATCH["next_states"]
    whole = central_differences(lambda W: loss_of(BATCH, states @ W, next_states @ W), W)
    assert not matches_frozen_differences(whole, BATCH, W)
    assert not matches_frozen_differences(dqn_gradient(**BATCH), BATCH, 2 * W)


def one_hot_gradient(gradient, Q, s, a, r, s_next, terminated, gamma):
    features = np.eye(len(Q))
    row = features[s], a, r, features[s_next], terminated
    return gradient(Q, *(np.array([part]) for part in row), gamma)


def step_is_tabular(gradient, case):
    """The square's derivative has a factor 2, so the learning rate is half of alpha."""
    *step, alpha, gamma = case.values()
    stepped = case["Q"] - alpha / 2 * one_hot_gradient(gradient, *step, gamma)
    expected = case["Q"].copy()
    expected[case["s"], case["a"]] = q_learning_update(**case)
    return np.allclose(stepped, expected)


def never_terminated(rewards, next_q, terminated, gamma):
    return dqn_targets(rewards, next_q, terminated & False, gamma)


def reward_alone(rewards, *_):
    return rewards


@given(
    st.sampled_from([tabular.update, tabular.negative_update, tabular.terminal_update]),
    randoms,
    st.integers(1, 8),
)
def test_one_hot_features_make_a_step_tabular_q_learning(generator, rng, size):
    assert step_is_tabular(dqn_gradient, generator(rng, size))


def test_half_the_gradient_is_not_that_step():
    assert not step_is_tabular(lambda *args: dqn_gradient(*args) / 2, tabular.update(Random(0), 2))


def expected_gradient_is_zero(gradient, P, gamma):
    Q = optimal_q(P, gamma)
    mean = sum(
        p * one_hot_gradient(gradient, Q, s, a, r, to, end, gamma)
        for s, a in np.ndindex(Q.shape)
        for p, to, r, end in P[s][a]
    )
    return np.abs(mean).max() < 1e-8


@given(mdps(4), discounts)
def test_expected_gradient_is_zero_at_the_optimum(P, gamma):
    assert expected_gradient_is_zero(dqn_gradient, P, gamma)


def test_expected_gradient_that_ignores_terminated_is_not_zero():
    wrong = swap(dqn_gradient, dqn_targets=never_terminated)
    assert not expected_gradient_is_zero(wrong, model(Random(0), 3, ending=0.3), 0.9)


def backpropagates(gradient, case, seed):
    states, next_states, actions = case["states"], case["next_states"], case["actions"]
    network = Network.random(*np.insert(case["W"].shape, 1, 3), np.random.default_rng(seed))
    next_q = network.values(next_states)
    y = dqn_targets(case["rewards"], next_q, case["terminated"], case["gamma"])

    def slopes(name):
        def loss(weights):
            return loss_of(case, network._replace(**{name: weights}).values(states), next_q)

        return central_differences(loss, getattr(network, name))

    found = gradient(network, states, actions, y)._asdict()
    return all(np.allclose(found[name], slopes(name), atol=1e-5) for name in found)


@given(batches, st.integers(0, 99))
def test_networks_gradient_matches_finite_differences(case, seed):
    assert backpropagates(Network.gradient, case, seed)


def test_network_that_never_trains_its_hidden_layer_does_not_match():
    def wrong(network, *batch):
        return network.gradient(*batch)._replace(W_hidden=0 * network.W_hidden)

    assert not backpropagates(wrong, BATCH, 0)


# The near exit is best from states 1 and 2, and the far one, which pays more, from the others.
CORRIDOR, GAMMA = corridor(slip=0, left_pays=0.7, right_pays=1), 0.7


def trained_values(train, seed, target_lag):
    env, rng = seeded_env(CORRIDOR, seed, limit=5), np.random.default_rng(seed)
    network = train(env, 1_500, 0.2, GAMMA, 0.8, rng=rng, batch_size=16, target_lag=target_lag)
    return network.values(np.eye(7))[1:6]


@pytest.mark.parametrize(("seed", "target_lag"), [(0, 1), (1, 50)])
def test_training_finds_the_optimal_policy(seed, target_lag):
    Q = trained_values(train_dqn, seed, target_lag)
    assert Q.argmax(axis=1).tolist() == [0, 0, 1, 1, 1]
    # Over 20 seeds for each lag, the largest error was below 0.0001.
    assert np.abs(Q - optimal_q(CORRIDOR, GAMMA)[1:6]).max() < 0.001


@pytest.mark.parametrize(
    ("train", "target_lag"),
    [
        pytest.param(swap(train_dqn, dqn_targets=reward_alone), 1, id="no bootstrap"),
        pytest.param(train_dqn, 10**6, id="target never renewed"),
    ],
)
def test_wrong_training_misses_the_optimal_values(train, target_lag):
    Q = trained_values(train, 0, target_lag)
    assert np.abs(Q - optimal_q(CORRIDOR, GAMMA)[1:6]).max() > 0.3


@pytest.mark.parametrize(
    ("alpha", "gamma", "message"), [(0.1, 1.5, "gamma must be from 0 to 1"), (1e6, 0.9, "finite")]
)
def test_training_refuses_a_bad_gamma_and_reports_divergence(alpha, gamma, message):
    with pytest.raises(ValueError, match=message), np.errstate(all="ignore"):
        train_dqn(seeded_env(CORRIDOR, 0), 100, alpha, gamma, 1, rng=np.random.default_rng(0))
