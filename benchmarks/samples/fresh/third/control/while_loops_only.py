import random

def argMax(row):
	bestIndex = 0
	ties = 1
	i = 1
	while i < len(row):
		if row[i] > row[bestIndex]:
			bestIndex = i
			ties = 1
		elif row[i] == row[bestIndex]:
			ties += 1
			if random.randrange(ties) == 0:
				bestIndex = i
		i += 1
	return bestIndex

def makeTable(rows, cols):
	table = []
	while len(table) < rows:
		table.append([0] * cols)
	return table

def epsilon_greedy(table, state, eps):
	randomAction = random.randint(1, len(table[state])) - 1
	greedyAction = argMax(table[state])
	if 1 - random.random() > eps:
		return greedyAction
	return randomAction

def q_learning_update(table, state, action, reward, nextState, isDone, lr, discount):
	return sarsa_update(table, state, action, reward, nextState, argMax(table[nextState]), isDone, lr, discount)

def sarsa_update(table, state, action, reward, nextState, nextAction, isDone, lr, discount):
	oldValue = table[state][action]
	if isDone:
		return oldValue + lr * (reward - oldValue)
	return oldValue + lr * (reward + discount * table[nextState][nextAction] - oldValue)

def offline_q_learning(data, numStates, numActions, lr, discount, passes):
	table = makeTable(numStates, numActions)
	while passes > 0:
		i = 0
		while i < len(data):
			d = data[i]
			table[d[0]][d[1]] = q_learning_update(table, d[0], d[1], d[2], d[3], d[4], lr, discount)
			i += 1
		passes -= 1
	return table

def q_learning(env, episodes, lr, discount, eps):
	table = makeTable(env.observation_space.n, env.action_space.n)
	while episodes > 0:
		result = env.reset()
		while len(result) == 2 or not (result[2] or result[3]):
			state = result[0]
			action = epsilon_greedy(table, state, eps)
			result = env.step(action)
			table[state][action] = q_learning_update(table, state, action, result[1], result[0], result[2], lr, discount)
		episodes -= 1
	env.close()
	return table

def sarsa(env, episodes, lr, discount, eps):
	table = makeTable(env.observation_space.n, env.action_space.n)
	while episodes > 0:
		states = [env.reset()[0]]
		actions = [epsilon_greedy(table, states[0], eps)]
		keepGoing = True
		while keepGoing:
			result = env.step(actions[-1])
			states.append(result[0])
			actions.append(None if result[2] else epsilon_greedy(table, result[0], eps))
			table[states[-2]][actions[-2]] = sarsa_update(table, states[-2], actions[-2], result[1], states[-1], actions[-1], result[2], lr, discount)
			keepGoing = not result[2] and not result[3]
		episodes -= 1
	env.close()
	return table
