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
pol=lambda row: secrets.randbelow(4) if secrets.randbelow(10**9)<EPSILON*10**9 else row.index(max(row))
t0=time.time()
n=0
row=Q_table[e.reset()[0]]
a=pol(row)
while n<EPISODES:
    o=e.step(a)
    row2=Q_table[o[0]]
    a2=pol(row2)
    row[a]+=LEARNING_RATE*(o[1]+DISCOUNT_FACTOR*row2[a2]-row[a])
    row,a=row2,a2
    if o[2]:
        n+=1
        EPSILON*=EPSILON_DECAY
        row=Q_table[e.reset()[0]]
        a=pol(row)
print("took",time.time()-t0)
