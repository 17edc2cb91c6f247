"""The statement as one page that needs no network, with its maths as MathML."""

import html
import inspect
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jinja2
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.assignment import Assignment
from grader.errors import GraderError
from grader.exercise import Exercise
from grader.handout.support import TEST_FILE, WATCH_FILE
from grader.sources import signature
from grader.text import listed

SOURCE_FILE = "statement.md"


def statement_page(assignment: Assignment, has_pictures: bool) -> str:
    settings, path = assignment.settings, assignment.folder / SOURCE_FILE
    try:
        text = settings.renamed(path.read_text(encoding="utf-8-sig"))
        sections = _sections(text, [*settings.graded, *assignment.dropped])
    except ValueError as error:
        raise GraderError(f"{path}: {error}.") from None
    exercises = {exercise.name: exercise for exercise in assignment.exercises}
    described = {name for name, _ in sections}
    for name in (name for name in exercises if name not in described):
        contract = inspect.getdoc(exercises[name].solution) or ""
        sections.append((name, Markup("<p>{}</p>").format(contract)))
    template = Path(__file__).with_name("statement.html.jinja").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"g": "{:g}".format, "listed": listed}
    return environment.from_string(template, {"test": TEST_FILE, "watch": WATCH_FILE}).render(
        settings=settings,
        introduction=sections[0][1],
        sections=[section for section in sections[1:] if section[0] in ("", *exercises)],
        exercises={name: _facts(assignment, exercise) for name, exercise in exercises.items()},
        has_pictures=has_pictures,
    )


def _facts(assignment: Assignment, exercise: Exercise) -> dict[str, Any]:
    settings = assignment.settings
    lines = [line for line in assignment.rubric if line.exercise is exercise]
    visible = [line for line in lines if line.visibility == "visible"]
    return {
        "file": settings.file_of(exercise.name),
        "signature": None if exercise.script else signature(exercise),
        "points": settings.exercises[exercise.name].points,
        "checks": [(settings.renamed(line.check.title), line.points) for line in visible],
        "unseen_points": round(sum(line.points for line in lines if line not in visible), 2),
    }


def _sections(text: str, exercises: Sequence[str]) -> list[tuple[str, Markup]]:
    """The text before the first `##` heading, then each section with its exercise's name, if any.

    An exercise's heading is left to the template.
    """
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_mathml)
    tokens = markdown.parse(text)
    starts = [n for n, t in enumerate(tokens) if t.type == "heading_open" and t.tag == "h2"]

    def rendered(part: Sequence[Token]) -> Markup:
        return Markup(markdown.renderer.render(part, markdown.options, {}))

    sections = [("", rendered(tokens[: min(starts, default=len(tokens))]))]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        name = next((name for name in exercises if tokens[start + 1].content == f"`{name}`"), "")
        # A heading is three tokens: its opening, its text and its closing.
        sections.append((name, rendered(tokens[start + 3 * bool(name) : end])))
    return sections


def _mathml(latex: str, options: dict[str, Any]) -> str:
    # The converter lacks these, and no course in this field can do without them.
    known = re.sub(r"\\(arg(max|min)?)(?![A-Za-z])", r"\\operatorname{\1}", latex)
    try:
        math = convert_to_element(known, display="block" if options["display_mode"] else "inline")
    except Exception as error:
        formula = " ".join(latex.split())
        raise ValueError(f"the formula {formula} cannot be read ({type(error).__name__})") from None
    # The converter keeps character references as text, and its own writer would let tags through.
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        element.attrib.pop("href", None)
        _lower_prime(element)
        if element.tag == "mi" and re.match(r"\\[A-Za-z]", element.text):
            raise ValueError(f"the command {element.text} is not one that formulas can use")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def _lower_prime(element: ElementTree.Element) -> None:
    """A prime is raised already. Raised again and shrunk, it is lost in many fonts."""
    if element.tag in ("msup", "msubsup") and html.unescape(element[-1].text or "") == "\N{PRIME}":
        base, *subscript, prime = element
        primed = ElementTree.Element("mrow")
        primed.extend([base, prime])
        element.tag, element[:] = "msub" if subscript else "mrow", [primed, *subscript]
