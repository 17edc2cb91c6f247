"""DQN loss and REINFORCE."""
import numpy as np


class Batch:
    def __init__(self, rewards, next_q, terminated):
        self.rewards, self.next_q, self.keep = rewards, next_q, ~terminated

    def __len__(self):
        return len(self.rewards)

    def targets(self, gamma):
        # terminated rows are masked out and fall back on the initial value
        best = np.max(self.next_q, axis=1, where=self.keep[:, None], initial=0.0)
        return self.rewards + gamma * best

    def residual(self, q, actions, gamma):
        return (q - self.targets(gamma)[:, None]) * np.eye(q.shape[1])[actions]


def dqn_targets(rewards, next_q, terminated, gamma):
    return Batch(rewards, next_q, terminated).targets(gamma)


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    batch = Batch(rewards, next_q, terminated)
    return np.linalg.norm(batch.residual(q, actions, gamma)) ** 2 / len(batch)


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    batch = Batch(rewards, next_states @ W, terminated)
    return 2 / len(batch) * states.T @ batch.residual(states @ W, actions, gamma)


def reinforce_gradient(theta, episode, gamma):
    credit = np.zeros(theta.shape)
    tail = 0.0
    for t, (s, a, r) in reversed(list(enumerate(episode))):
        tail += gamma**t * r
        credit[s, a] += tail
    odds = np.exp(theta)
    return credit - odds * (credit.sum(1) / odds.sum(1))[:, None]
