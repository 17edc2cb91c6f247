import ast

import pytest

from grader.batch.copies import fingerprint
from tests.support import MODEL

CODE = 'def f(x):\n    if x:\n        x = g(x, "# a")\n    return x\n'


@pytest.mark.parametrize(
    "same",
    [
        "# mine\n\n" + CODE.replace(":\n", ":  # it's so\n\n"),
        CODE.replace("    ", "\t").replace(" = ", "=").rstrip(),
        CODE.replace("g(x, ", "g(\nx,\n  ").replace("return ", "return \\\n"),
        CODE.replace('"', "'").replace("(x):\n", '(x):\n    """A "b".\n\nC\\"""  """\n'),
    ],
)
def test_comments_and_layout_change_nothing(same):
    assert fingerprint([same]) == fingerprint([CODE])


@pytest.mark.parametrize(
    ("old", "new"),
    [("    return", "        return"), ("# a", "# b"), ("# a", "#  a"), ("return x", "returnx")],
)
def test_code_changes_it(old, new):
    assert fingerprint([CODE.replace(old, new)]) != fingerprint([CODE])


def test_python_own_reformatting_changes_nothing():
    source = MODEL[MODEL.index("def epsilon_greedy") : MODEL.index("def sarsa_update")]
    assert fingerprint([ast.unparse(ast.parse(source))]) == fingerprint([source]) != ""


def test_no_code_has_no_fingerprint():
    assert fingerprint(['"""To do."""\n# later\n']) == ""


@pytest.mark.parametrize("piece", ["(", "'\\", '"""\\', "\n ", "\\'", '""x'])
def test_text_that_would_strain_a_parser(piece):
    assert fingerprint(["x = " + piece * 100_000]) != fingerprint(["y = " + piece * 100_000])
