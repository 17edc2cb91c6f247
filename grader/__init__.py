"""The grading engine. Assignments use the names exported here; docs/authoring.md explains them."""

from grader.exercise import Case, Check, Evidence, Exercise, Mistake, Trial, swap

__all__ = ["Case", "Check", "Evidence", "Exercise", "Mistake", "Trial", "swap"]
