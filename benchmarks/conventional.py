"""The tests that a course would write for `control` today, for both peers to run.

They use fixed cases for the functions, and judge a loop by the reward of its greedy path on the
cliff. They accept the same forms of table as we do. Run as a script, this is the plain
gradescope-utils suite: conventional.py SUBMISSION RESULTS
"""

import runpy
import sys
import unittest

import gymnasium as gym
import numpy as np

Q = np.array([[1.0, 4.0, 2.0], [3.0, 5.0, -1.0]])


def as_array(table, shape):
    if not isinstance(table, dict):
        return np.array(table)
    array = np.zeros(shape)
    for key, value in table.items():
        array[key] = value
    return array


def greedy_return(learner):
    env = gym.make("CliffWalking-v1", max_episode_steps=500)
    table = as_array(learner(env, 300, 0.5, 0.99, 0.1), (48, 4))
    (s, _), total, done = env.reset(), 0, False
    while not done:
        s, r, terminated, truncated, _ = env.step(int(table[s].argmax()))
        total, done = total + r, terminated or truncated
    return total


def epsilon_greedy(function):
    assert function(Q, 0, 0.0) == 1
    share = np.mean([function(Q, 0, 0.3) == 1 for _ in range(2_000)])
    assert abs(share - 0.8) < 0.05


def q_learning_update(function):
    assert np.isclose(function(Q.copy(), 0, 0, 1.0, 1, False, 0.1, 0.9), 1.45)
    assert np.isclose(function(Q.copy(), 0, 0, 2.0, 1, True, 0.1, 0.9), 1.1)


def sarsa_update(function):
    assert np.isclose(function(Q.copy(), 0, 0, 1.0, 1, 0, False, 0.1, 0.9), 1.27)
    assert np.isclose(function(Q.copy(), 0, 0, 2.0, 1, 0, True, 0.1, 0.9), 1.1)


def offline_q_learning(function):
    log = [(0, 0, 2.0, 1, False), (1, 1, 8.0, 2, True)]
    table = as_array(function(log, 3, 2, 0.5, 0.5, 2), (3, 2))
    assert np.allclose(table, [[2.5, 0], [0, 6], [0, 0]])


def q_learning(function):
    assert greedy_return(function) >= -13


def sarsa(function):
    # SARSA's greedy path sometimes goes round in a circle, so it gets three tries.
    assert any(greedy_return(function) >= -25 for _ in range(3))


TESTS = [epsilon_greedy, q_learning_update, sarsa_update, offline_q_learning, q_learning, sarsa]

if __name__ == "__main__":
    from gradescope_utils.autograder_utils.decorators import weight
    from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

    student = runpy.run_path(sys.argv[1])
    methods = {
        f"test_{test.__name__}": weight(1)(lambda self, test=test: test(student[test.__name__]))
        for test in TESTS
    }
    suite = unittest.TestLoader().loadTestsFromTestCase(
        type("Tests", (unittest.TestCase,), methods)
    )
    with open(sys.argv[2], "w") as results:  # noqa: PTH123
        JSONTestRunner(stream=results).run(suite)
