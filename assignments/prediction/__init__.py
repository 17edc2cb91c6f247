"""Learning from samples: a model, sample averages and TD(0)."""
