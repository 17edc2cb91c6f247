import numpy as np

# ---------- DQN ----------

def dqn_targets(rewards, next_q, terminated, gamma):
    return [r if t else r + gamma * row[row.argmax()] for r, row, t in zip(rewards, next_q, terminated)]

def dqn_loss(q, actions, rewards, next_q, terminated, gamma):
    err = np.array(dqn_targets(rewards, next_q, terminated, gamma)) - np.diag(q[:, actions])
    return np.var(err) + np.mean(err) ** 2     # E[x^2]

def dqn_gradient(W, states, actions, rewards, next_states, terminated, gamma):
    y = np.array(dqn_targets(rewards, np.matmul(next_states, W), terminated, gamma))
    cols = []
    for a, w in enumerate(W.T):
        X = states[actions == a]      # one least squares problem per action
        cols.append(X.T @ (X @ w) - X.T @ y[actions == a])
    return 2 * np.column_stack(cols) / len(y)

# ---------- policy gradient ----------

def reinforce_gradient(theta, episode, gamma):
    # backwards, discounting the whole table once per step
    g = np.zeros_like(theta, dtype=float)
    G = 0
    while episode:
        s, a, r = episode.pop()
        G = r + gamma * G
        g *= gamma
        p = np.e ** theta[s]
        g[s] += G * (np.identity(len(p))[a] - p / p.sum())
    return g

# ---------- examples from the handout ----------

print(dqn_targets(np.array([1., 3, 5]), np.array([[2., 6], [-8, -4], [7, 9]]), np.array([0, 0, 1], bool), .5))
print(reinforce_gradient(np.zeros((2, 2)), [(0, 1, 2), (1, 0, 8)], .5))
