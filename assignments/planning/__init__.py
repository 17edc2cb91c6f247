"""Planning with a known model: returns, policy evaluation and value iteration."""
