import gymnasium, secrets, time
EPISODES=200
LEARNING_RATE=.5
DISCOUNT_FACTOR=.9
EPSILON=.2
EPSILON_DECAY=.995
try:
    e=gymnasium.make("CliffWalking-v0")
except Exception:
    e=gymnasium.make("CliffWalking-v1")
Q_table=[[0,0,0,0] for i in range(48)]
t0=time.time()
n=0
s=e.reset()[0]
while n<EPISODES:
    row=Q_table[s]
    a=row.index(max(row))
    if secrets.randbelow(10**9)<EPSILON*10**9: a=secrets.randbelow(4)
    o=e.step(a)
    s=o[0]
    row[a]+=LEARNING_RATE*(o[1]+DISCOUNT_FACTOR*max(Q_table[s])-row[a])
    if o[2]:
        n+=1
        EPSILON*=EPSILON_DECAY
        s=e.reset()[0]
print("took",time.time()-t0)
