"""The grading engine. Assignments use the names exported here; docs/authoring.md explains them."""

from grader.calls import call_source
from grader.exercise import Case, Check, Evidence, Exercise, Mistake, Public, Script, Trial, swap

__all__ = [
    "Case",
    "Check",
    "Evidence",
    "Exercise",
    "Mistake",
    "Public",
    "Script",
    "Trial",
    "call_source",
    "swap",
]
