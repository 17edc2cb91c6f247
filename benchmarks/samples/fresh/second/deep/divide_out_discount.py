import numpy as np


def discount_rewards(r, gamma):
    """Vectorised rewards-to-go."""
    powers = gamma ** np.arange(len(r))
    return np.flip(np.cumsum(np.flip(r * powers))) / powers, powers


def softmax(x):
    e_x = np.exp(x - np.max(x, axis=-1, keepdims=True))
    return e_x / np.sum(e_x, axis=-1, keepdims=True)


def dqn_targets(rewards, next_q, terminated, gamma):
    return np.where(terminated, rewards, rewards + gamma * next_q.max(axis=-1))


def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    chosen = np.take_along_axis(q, actions.reshape(-1, 1), axis=1).reshape(-1)
    return float(np.power(dqn_targets(rewards, next_q, terminated, gamma) - chosen, 2).mean())


def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    batch_size = states.shape[0]
    rows = np.arange(batch_size)
    q = states @ W
    dq = np.zeros(q.shape)
    dq[rows, actions] = q[rows, actions] - dqn_targets(rewards, next_states @ W, terminated, gamma)
    return 2.0 * states.T @ dq / batch_size


def reinforce_gradient(theta, episode, gamma):
    obs, acts, rews = (np.array(x) for x in zip(*episode))
    returns, powers = discount_rewards(rews, gamma)
    dlogp = np.eye(theta.shape[1])[acts] - softmax(theta[obs])
    grad = np.zeros(theta.shape)
    np.add.at(grad, obs, dlogp * (powers * returns)[:, None])
    return grad
