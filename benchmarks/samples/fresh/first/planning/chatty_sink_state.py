import numpy as np


def discounted_return(rewards, gamma):
    print("rewards", rewards)
    return sum(gamma**t * r for t, r in enumerate(rewards))


def action_values(P, V, gamma):
    V = np.append(V, 0)  # the extra state is where ended episodes go
    return np.array([[sum(p * (r + gamma * V[-1 if d else t]) for p, t, r, d in P[s][a]) for a in sorted(P[s])] for s in sorted(P)])


def greedy_policy(P, V, gamma):
    return [np.flatnonzero(q == q.max())[-1] for q in action_values(P, V, gamma)]


def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P) + 1)
    while True:
        before = V.copy()
        for s in reversed(range(len(P))):
            V[s] = sum(p * (r + gamma * V[-1 if d else t]) for p, t, r, d in P[s][policy[s]])
            print("state", s, "value", V[s])
        if np.allclose(V, before, rtol=0, atol=tol / 2):
            return V[:-1]


def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        before, V = V, action_values(P, V, gamma).max(axis=1)
        print(V)
        if max(abs(V - before)) < tol:
            return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros((2, len(r)))
    for k in range(sweeps):
        V[(k + 1) % 2] = r + gamma * np.amax(T.dot(V[k % 2]), -1)
    return V[sweeps % 2]


if __name__ == "__main__":
    print(discounted_return([4, -2, 8], float(input("gamma? "))))
