"""Makes what students get from an assignment. `kit` is the code that goes with it."""
