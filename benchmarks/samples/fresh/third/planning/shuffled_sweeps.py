# hw1 - I visit the states in a random order every sweep, it seemed to converge quicker
import random


def discounted_return(rewards, gamma):
    if len(rewards) == 0: return 0
    if len(rewards) == 1: return rewards[0]
    half = len(rewards)//2
    return discounted_return(rewards[:half], gamma) + gamma**half*discounted_return(rewards[half:], gamma)

def look(P,V,s,a,g):
    x = 0
    for o in P[s][a]:
        x += o[0]*o[2]
        if o[3] == False:
            x += o[0]*g*V[o[1]]
    return x

def action_values(P, V, gamma):
    return [[look(P,V,s,a,gamma) for a in range(len(P[s]))] for s in range(len(P))]

def greedy_policy(P, V, gamma):
    return [row.index(max(row)) for row in action_values(P,V,gamma)]

def run(P, allowed, g, tol):
    V = [0]*len(P)
    count = 0
    moved = True
    while moved:
        moved = False
        count += 1
        for s in random.sample(range(len(P)), len(P)):
            v = max([look(P,V,s,a,g) for a in allowed[s]])
            if v-V[s] >= tol or V[s]-v >= tol: moved = True
            V[s] = v
    print("done after", count, "sweeps")
    return V

def policy_evaluation(P, policy, gamma, tol):
    return run(P, [[int(a)] for a in policy], gamma, tol)

def value_iteration(P, gamma, tol):
    return run(P, [list(P[s]) for s in range(len(P))], gamma, tol)

def q_value_iteration(P, gamma, tol):
    return action_values(P, value_iteration(P,gamma,tol), gamma)

def state_reward_value_iteration(T, r, gamma, sweeps):
    n = len(r)
    bufs = [[0]*n, [0]*n]
    for k in range(sweeps):
        for s in range(n):
            bufs[(k+1)%2][s] = r[s] + gamma*max(T[s].dot(bufs[k%2]))
    return bufs[sweeps%2]

toy = {0: {0: [(1.0, 0, 1.0, False)]}}
print(value_iteration(toy, 0.5, 1e-3), "should be about 2")
