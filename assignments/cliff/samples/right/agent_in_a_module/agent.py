import random


class Agent:
    def __init__(self, n_actions, rate, discount):
        self.values = {}
        self.n_actions, self.rate, self.discount = n_actions, rate, discount

    def row(self, state):
        return self.values.setdefault(state, [0.0] * self.n_actions)

    def choose(self, state, epsilon):
        row = self.row(state)
        weights = [epsilon / self.n_actions] * self.n_actions
        weights[row.index(max(row))] += 1 - epsilon
        return random.choices(range(self.n_actions), weights)[0]

    def learn(self, state, action, reward, future):
        row = self.row(state)
        row[action] += self.rate * (reward + self.discount * future - row[action])
