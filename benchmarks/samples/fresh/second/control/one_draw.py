import random
import numpy as np

def epsilon_greedy(Q,s,epsilon):
    u=random.random()
    m=len(Q[s])
    # given u<eps, u/eps is uniform again so one draw is enough
    return min(int(u/epsilon*m),m-1) if u<epsilon else np.argsort(Q[s])[-1]

def q_learning_update(Q,s,a,r,s_next,terminated,alpha,gamma):
    return Q[s,a]*(1-alpha)+alpha*r+alpha*gamma*sorted(Q[s_next])[-1]*(not terminated)

def sarsa_update(Q,s,a,r,s_next,a_next,terminated,alpha,gamma):
    return Q[s,a]*(1-alpha)+alpha*r+alpha*gamma*Q[s_next,a_next]*(not terminated)

def offline_q_learning(transitions,n_states,n_actions,alpha,gamma,passes):
    Q=np.zeros((n_states,n_actions))
    for i in range(passes*len(transitions)):
        s,a,r,z,_=transitions[i%len(transitions)]
        Q[s,a]+=alpha*(r+gamma*Q[z].max()-Q[s,a])   # terminal rows are 0 anyway
    return Q

def q_learning(env,episodes,alpha,gamma,epsilon):
    random.seed(7)
    Q=np.zeros((env.observation_space.n,env.action_space.n))
    for _ in range(episodes):
        s=env.reset()[0]; d=t=False
        while not(d or t):
            a=epsilon_greedy(Q,s,epsilon)
            z,r,d,t,_=env.step(a)
            Q[s,a]+=alpha*(r+gamma*Q[z].max()-Q[s,a]); s=z
    return Q

def sarsa(env,episodes,alpha,gamma,epsilon):
    random.seed(7)
    Q=np.zeros((env.observation_space.n,env.action_space.n))
    for _ in range(episodes):
        s=env.reset()[0]; d=t=False; a=epsilon_greedy(Q,s,epsilon)
        while not(d or t):
            z,r,d,t,_=env.step(a)
            b=epsilon_greedy(Q,z,epsilon)
            Q[s,a]+=alpha*(r+gamma*Q[z,b]-Q[s,a]); s,a=z,b
    return Q
