import numpy as np

def estimate_model(transitions,n_states,n_actions):
  T=np.zeros((n_states,n_actions,n_states)); R=np.zeros((n_states,n_actions)); k=R.copy()
  for s,a,r,sp,_ in transitions:
    k[s,a]+=1
    lr=1/k[s,a]
    T[s,a]*=1-lr
    T[s,a,sp]+=lr
    R[s,a]+=lr*(r-R[s,a])
  return T,R

def sample_average_values(transitions,V,gamma):
  old=tuple(V); k=[0]*len(V)
  for s,_,r,sp,d in transitions:
    k[s]+=1
    # first sample has step 1 so it wipes the old value
    V[s]+=(r+(0 if d else gamma*old[sp])-V[s])/k[s]
  return V

def td_update(V,s,r,s_next,terminated,alpha,gamma):
  V[s]+=alpha*(r+[gamma*V[s_next],0][int(terminated)]-V[s])
  return V[s]

def td_prediction(env,policy,episodes,alpha,gamma):
  V=np.zeros(len(policy))
  s,_=env.reset()
  while episodes>0:
    sp,r,d,tr,_=env.step(policy[s])
    td_update(V,s,r,sp,d,alpha,gamma)
    s=sp
    if d or tr:
      episodes-=1
      s,_=env.reset()
  return V

assert td_update(np.array([4.,10.]),0,3,1,False,.25,.5)==5
print("ok")
