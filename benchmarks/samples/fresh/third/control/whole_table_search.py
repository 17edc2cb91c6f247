import numpy as np
def epsilon_greedy(Q,s,epsilon):
    if np.random.random()<epsilon: return np.random.randint(Q.shape[1])
    rows,cols=np.where(Q==Q[s].max())
    return cols[0]
def q_learning_update(Q,s,a,r,s_next,terminated,alpha,gamma):
    return Q[s,a]+alpha*(r+(1-terminated)*gamma*Q[s_next].max()-Q[s,a])
def sarsa_update(Q,s,a,r,s_next,a_next,terminated,alpha,gamma):
    q=Q[s,a]
    if terminated: nq=0
    elif s_next==s: nq=q # bumped a wall
    else: nq=Q[s_next,a_next]
    return q+alpha*(r+gamma*nq-q)
def offline_q_learning(transitions,n_states,n_actions,alpha,gamma,passes):
    Q=np.zeros((n_states,n_actions))
    for i in range(passes):
        for t in transitions: Q[t[0],t[1]]=q_learning_update(Q,*t,alpha,gamma)
    return Q
def act(q,e):
    return np.random.randint(len(q)) if np.random.random()<e else q.argmax()
def sarsa(env,episodes,alpha,gamma,epsilon):
    Q=np.zeros((env.observation_space.n,env.action_space.n))
    for i in range(episodes):
        s,_=env.reset(); a=act(Q[s],epsilon)
        while 1:
            ns,r,d1,d2,_=env.step(a)
            na=act(Q[ns],epsilon)
            Q[s,a]+=alpha*(r+gamma*Q[ns,na]-Q[s,a])
            s=ns; a=na
            if d1 or d2: break
    return Q
# same as above but with max
def q_learning(env,episodes,alpha,gamma,epsilon):
    Q=np.zeros((env.observation_space.n,env.action_space.n))
    for i in range(episodes):
        s,_=env.reset(); a=act(Q[s],epsilon)
        while 1:
            ns,r,d1,d2,_=env.step(a)
            na=act(Q[ns],epsilon)
            Q[s,a]+=alpha*(r+gamma*Q[ns].max()-Q[s,a])
            s=ns; a=na
            if d1 or d2: break
    return Q
