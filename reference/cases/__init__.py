"""Case generators: each is a function of a `random.Random` and a size."""
