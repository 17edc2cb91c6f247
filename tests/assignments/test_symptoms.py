"""The judge searches a student's own text for symptoms, so none may backtrack without end."""

import re

import pytest

from assignments import named
from assignments.loops import environment_mistakes
from reference.control import sarsa

OLD_GYM = next(m.symptom for m in environment_mistakes(sarsa) if m.id == "old-gym-interface")


@pytest.mark.parametrize(
    ("symptom", "text"),
    [
        (OLD_GYM, "not tuple\n" * 3_000 + "s=e.reset()\n" * 3_000 + "s[0]" + " " * 30_000),
        (named.TRANSITION_ORDER_SYMPTOM, "KeyError " * 3_000 + "s,a," + "next" * 10_000),
    ],
    ids=["old gym", "transition order"],
)
def test_text_that_nearly_fits_over_and_over_is_no_symptom(symptom, text):
    assert re.search(symptom, text) is None
