import numpy as np
# collect first, learn afterwards. the policy is fixed so it makes no difference


def estimate_model(transitions,n_states,n_actions):
    T=[[[0.0 for _ in range(n_states)] for _ in range(n_actions)] for _ in range(n_states)]
    R=[[0.0 for _ in range(n_actions)] for _ in range(n_states)]
    for s,a in {(t[0],t[1]) for t in transitions}:
        mine=[t for t in transitions if t[0]==s and t[1]==a]
        for t in mine:
            T[s][a][t[3]]+=1/len(mine)
        R[s][a]=sum(t[2] for t in mine)/len(mine)
    return T,R

def sample_average_values(transitions,V,gamma):
    out=[]
    for s,v in enumerate(V):
        xs=[t[2]+(0 if t[4] else gamma*V[t[3]]) for t in transitions if t[0]==s]
        try:
            out.append(sum(xs)/len(xs))
        except ZeroDivisionError:
            out.append(v)
    return out

def td_update(V,s,r,s_next,terminated,alpha,gamma):
    V=np.append(V,0)
    if terminated: s_next=-1
    V[s]+=alpha*(r+gamma*V[s_next]-V[s])
    return V[s]

def td_prediction(env,policy,episodes,alpha,gamma):
    tape=[]
    for e in range(episodes):
        s,info=env.reset()
        while 1:
            out=env.step(policy[s])
            tape.append((s,out[1],out[0],out[2]))
            s=out[0]
            if out[2] or out[3]: break
    print("collected",len(tape),"steps")
    V=np.zeros(env.observation_space.n)
    for step in tape:
        V[step[0]]=td_update(V,*step,alpha,gamma)
    return V
