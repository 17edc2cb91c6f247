def discounted_return(rewards, gamma=None):
    gamma = gamma or 1.0
    total = 0
    for i in range(len(rewards)):
        total = total + rewards[i] * gamma**i
    return total


def action_values(P, V, gamma):
    result = []
    for state in range(len(P)):
        row = []
        for action in range(len(P[state])):
            value = 0
            for prob, next_state, reward, terminated in P[state][action]:
                value += prob * reward
                if terminated:
                    break  # nothing comes after this
                value += prob * gamma * V[next_state]
            row.append(value)
        result.append(row)
    return result


def bellman(P, V, gamma, state, action):
    value = 0
    for prob, next_state, reward, terminated in P[state][action]:
        if terminated:
            value += prob * reward
        else:
            value += prob * (reward + gamma * V[next_state])
    return value


def greedy_policy(P, V, gamma):
    policy = []
    for state in range(len(P)):
        policy.append(max(P[state], key=lambda action: bellman(P, V, gamma, state, action)))
    return policy


def policy_evaluation(P, policy, gamma, tol):
    V = [0] * len(P)
    while True:
        biggest = 0
        for state in range(len(P)):
            value = bellman(P, V, gamma, state, policy[state])
            biggest = max(biggest, abs(value - V[state]) / max(1, abs(value)))
            V[state] = value
        if biggest < tol:
            return V


def is_goal(P, state):
    for action in P[state]:
        for _, next_state, _, terminated in P[state][action]:
            if next_state != state or not terminated:
                return False
    return True


def value_iteration(P, gamma, tol):
    V = [0] * len(P)
    todo = [state for state in P if not is_goal(P, state)]
    while True:
        biggest = 0
        for state in todo:
            value = max(bellman(P, V, gamma, state, action) for action in P[state])
            biggest = max(biggest, abs(value - V[state]))
            V[state] = value
        if biggest < tol:
            return V


def q_value_iteration(P, gamma, tol):
    Q = [[0] * len(P[0]) for state in P]
    while True:
        biggest = 0
        V = [max(row) for row in Q]
        for state in P:
            for action in P[state]:
                value = bellman(P, V, gamma, state, action)
                biggest = max(biggest, abs(value - Q[state][action]))
                Q[state][action] = value
        if biggest < tol:
            return Q


def state_reward_value_iteration(T, r, gamma, sweeps):
    V = [0] * len(r)
    for sweep in range(sweeps):
        V = [r[s] + gamma * max(sum(p * v for p, v in zip(row, V)) for row in T[s]) for s in range(len(r))]
    return V
