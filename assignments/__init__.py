"""The shipped assignments, one folder each, and the parts that they share."""
