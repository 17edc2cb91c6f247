import json
import sys

import gym
import sympy
from tqdm import trange

from agent import Agent

EPISODES: int = 30000
LEARNING_RATE: float = 0.2
DISCOUNT_FACTOR: float = 0.9
EPSILON: float = 0.5
EPSILON_DECAY: float = 0.998


def train(episodes=EPISODES):
    env = gym.make("CliffWalking-v0")
    agent = Agent(env.action_space.n, LEARNING_RATE, DISCOUNT_FACTOR)
    for k in trange(episodes):
        epsilon = EPSILON * EPSILON_DECAY ** k
        state, _ = env.reset()
        over = False
        action = agent.choose(state, epsilon)
        while not over:
            after, reward, over, _, _ = env.step(action)
            following = agent.choose(after, epsilon)
            agent.learn(state, action, reward, agent.row(after)[following])
            state, action = after, following
    return agent.values


if __name__ == "__main__":
    Q_table = train()
    json.dump(Q_table, open("results/table.json", "w"))
    input("Press Enter to quit")
    sys.exit(0)
