import numpy as np

def discounted_return(rewards, gamma):
    G = 0
    for i in range(0, len(rewards)):
        G = G + (gamma**i)*rewards[i]
    return G

def calcQ(P, V, gamma, state, action):
    q = 0
    for prob, nextState, reward, done in P[state][action]:
        if done == True:
            q = q + prob*reward
        else:
            q = q + prob*(reward + gamma*V[nextState])
    return q

def action_values(P, V, gamma):
    Q = []
    for state in range(len(P)):
        Q.append([])
        for action in range(len(P[state])):
            Q[state].append(calcQ(P, V, gamma, state, action))
    return np.array(Q)

def greedy_policy(P, V, gamma):
    return np.array([np.argmax(row) for row in action_values(P, V, gamma)])

def policy_evaluation(P, policy, gamma, tol):
    V = np.zeros(len(P))
    while True:
        delta = 0
        for state in range(len(P)):
            v = V[state]
            V[state] = calcQ(P, V, gamma, state, policy[state])
        delta = max(delta, abs(v - V[state]))
        if delta < tol:
            break
    return V

def value_iteration(P, gamma, tol):
    V = np.zeros(len(P))
    while True:
        delta = 0
        for state in range(len(P)):
            v = V[state]
            V[state] = max([calcQ(P, V, gamma, state, a) for a in range(len(P[state]))])
            delta = max(delta, abs(v - V[state]))
        if delta < tol:
            break
    return V

def q_value_iteration(P, gamma, tol):
    V = value_iteration(P, gamma, tol)
    return action_values(P, V, gamma)

def state_reward_value_iteration(T, r, gamma, sweeps):
    V = np.zeros(len(r))
    for k in range(sweeps):
        newV = V
        for state in range(len(r)):
            newV[state] = r[state] + gamma*max(np.dot(T[state], V))
        V = newV
    return V
