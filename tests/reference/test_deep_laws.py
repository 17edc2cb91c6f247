"""The laws that grade deep accept single precision, and show their arithmetic."""

import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.cases import deep as cases
from reference.laws import deep as laws
from tests.reference.learning import randoms
from tests.support import ROOT

SINGLE = runpy.run_path(ROOT / "assignments/deep/samples/right/single_precision_plain_softmax.py")


@pytest.mark.parametrize(
    ("name", "parameters", "law"),
    [
        ("dqn_targets", cases.FOR_TARGETS, laws.gives_targets),
        ("dqn_loss", cases.FOR_LOSS, laws.gives_loss),
        ("dqn_gradient", cases.FOR_GRADIENT, laws.gives_gradient),
    ],
)
@given(
    generator=st.sampled_from([cases.batch, cases.negative_batch, cases.terminal_batch]),
    rng=randoms,
    size=st.integers(1, 8),
)
def test_batches_in_single_precision_are_right(name, parameters, law, generator, rng, size):
    case = cases.arguments(parameters, generator)(rng, size)
    assert law(case, SINGLE[name](**case).astype(float)) is None


@given(st.sampled_from([cases.episode, cases.looping_episode]), randoms, st.integers(2, 9))
def test_a_plain_softmax_in_single_precision_is_right(generator, rng, size):
    case = generator(rng, size)
    assert laws.gives_policy_gradient(case, SINGLE["reinforce_gradient"](**case)) is None


def arrays(**lists):
    return {name: np.array(values) for name, values in lists.items()} | {"gamma": 0.5}


# The worked examples of the statement, each with a wrong result.
ROWS = {"rewards": [1.0, 5.0], "next_q": [[2.0, 6.0], [7.0, 9.0]], "terminated": [False, True]}
LOSS = arrays(q=[[7.0, 2.0], [9.0, 3.0]], actions=[1, 0], **ROWS)
GRADIENT = arrays(
    W=[[1.0, 2.0], [3.0, 0.0]],
    states=[[2.0, 1.0]],
    actions=[1],
    rewards=[5.0],
    next_states=[[1.0, 1.0]],
    terminated=[False],
)
EPISODE = {"theta": np.zeros((2, 2)), "episode": [(0, 1, 2.0), (1, 0, 8.0)], "gamma": 0.5}


@pytest.mark.parametrize(
    ("law", "case", "result", "said"),
    [
        (laws.gives_targets, arrays(**ROWS), [4.001, 5], "1 + 0.5 * 6 = 4"),
        (laws.gives_targets, arrays(**ROWS), [4, 9.5], "y[1] = 5 (terminated"),
        (laws.gives_loss, LOSS, 10.01, "loss = (4 + 16) / 2 = 10"),
        (laws.gives_loss, LOSS, np.nan, "(5 - 9)^2 = 16"),
        (laws.gives_gradient, GRADIENT, [[0, -12], [0, -6.01]], "-2 * (7 - 4) * 1 = -6"),
        (laws.gives_gradient, GRADIENT, [[3, -12], [3, -6]], "No row took action 0"),
        (laws.gives_policy_gradient, EPISODE, [[-3, 3], [4, -4]], "0.5^1 * 8 * (1 - 0.5) = 2"),
        (laws.gives_either_policy_gradient, EPISODE, [[-1, 1], [2, -2]], "2 + 0.5 * 8 = 6"),
    ],
)
def test_a_wrong_result_is_shown_the_arithmetic(law, case, result, said):
    assert said in law(case, np.array(result, dtype=float)[()])


@pytest.mark.parametrize("last_row", [[2.0, -2.0], [4.0, -4.0]])
def test_the_main_law_leaves_the_factor_gamma_t_open(last_row):
    assert laws.gives_either_policy_gradient(EPISODE, np.array([[-3, 3], last_row])) is None
