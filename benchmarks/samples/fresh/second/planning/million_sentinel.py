NEG_INF = -999999


def discounted_return(rewards, gamma):
    answer = 0
    power = 1
    for reward in rewards:
        answer += reward * power
        power *= gamma
    return answer


def get_q(P, V, gamma, s, a):
    answer = 0
    for item in P[s][a]:
        future = V[item[1]]
        if item[3]:
            future = 0
        answer += item[0] * (item[2] + gamma * future)
    return answer


def get_best(P, V, gamma, s):
    best_a = 0
    best_q = NEG_INF
    for a in range(len(P[s])):
        q = get_q(P, V, gamma, s, a)
        if q > best_q:
            best_a = a
            best_q = q
    return best_a, best_q


def action_values(P, V, gamma):
    table = {}
    for s in P.keys():
        table[s] = {}
        for a in P[s].keys():
            table[s][a] = get_q(P, V, gamma, s, a)
    return table


def greedy_policy(P, V, gamma):
    return [get_best(P, V, gamma, s)[0] for s in range(len(P))]


def difference(a, b):
    return max(abs(a[i] - b[i]) for i in range(len(a)))


def policy_evaluation(P, policy, gamma, tol):
    V = [0] * len(P)
    done = False
    while not done:
        V2 = [get_q(P, V, gamma, s, policy[s]) for s in range(len(P))]
        done = difference(V, V2) < tol
        V = V2
    return V


def value_iteration(P, gamma, tol):
    V = [0] * len(P)
    done = False
    while not done:
        V2 = [get_best(P, V, gamma, s)[1] for s in range(len(P))]
        done = difference(V, V2) < tol
        V = V2
    return V


def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P, gamma, tol), gamma)


def state_reward_value_iteration(T, r, gamma, sweeps):
    n = len(r)
    V = [0] * n
    for _ in range(sweeps):
        V2 = []
        for s in range(n):
            options = []
            for a in range(len(T[s])):
                options.append(sum(T[s][a][j] * V[j] for j in range(n)))
            V2.append(r[s] + gamma * max(options))
        V = V2
    return V
