import json
import random
from collections import defaultdict

import gymnasium as gym

EPISODES = 600
LEARNING_RATE = 0.2
DISCOUNT_FACTOR = 0.98
EPSILON = 0.9
EPSILON_DECAY = 0.985
MIN_EPSILON = 0.01


def behave(row, epsilon):
    return random.choice(list(row)) if random.random() < epsilon else max(row, key=row.get)


def train(env, episodes=EPISODES, alpha=LEARNING_RATE, gamma=DISCOUNT_FACTOR):
    table = defaultdict(lambda: dict.fromkeys(range(env.action_space.n), 0.0))
    epsilon = EPSILON
    for _ in range(episodes):
        if epsilon > MIN_EPSILON:
            epsilon *= EPSILON_DECAY
        state, _ = env.reset()
        terminated = False
        while not terminated:
            action = behave(table[state], epsilon)
            after, reward, terminated, _, _ = env.step(action)
            error = reward + gamma * max(table[after].values()) - table[state][action]
            table[state][action] += alpha * error
            state = after
    return dict(table)


def evaluate(env, table):
    state, _ = env.reset()
    total = 0
    for _ in range(100):
        state, reward, terminated, _, _ = env.step(behave(table.get(state, {0: 0}), 0))
        total += float(reward)
        if terminated:
            break
    return total


if __name__ == "__main__":
    random.seed(11)
    training_env = gym.make("CliffWalking-v1")
    test_env = gym.make("CliffWalking-v1")
    Q_table = train(training_env)
    training_env.close()
    print(json.dumps({"greedy returns": [evaluate(test_env, Q_table) for _ in range(5)]}))
