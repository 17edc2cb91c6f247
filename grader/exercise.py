"""What an assignment's author declares: exercises, their checks, and known mistakes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from types import FunctionType
from typing import Any

Function = Callable[..., Any]

Case = dict[str, Any]
"""The arguments of one call, by name and in order."""

Evidence = Sequence[tuple[Case, Any]]
"""Cases, each with what the student's code returned for it."""


@dataclass(frozen=True)
class Trial:
    """Some cases, and the law that judges each result.

    Trials of one exercise with the same `cases` and `sizes` share their calls.
    """

    cases: Callable[[Random, int], Case]
    sizes: tuple[int, ...]
    """One case is made for each size. List them smallest first."""
    law: Callable[[Case, Any], str | None] | None = None
    """Says what is wrong with a result, or None. By default it must equal the solution's."""
    after: str | None = None
    """An earlier check. If that failed, this trial is left out, so that one slip costs once."""


@dataclass(frozen=True)
class Check:
    """One line of the rubric, earned whole or not at all."""

    id: str
    title: str
    """A claim about the student's function."""
    trials: Sequence[Trial]
    share: float = 1
    """Its weight among the exercise's checks."""

    def __post_init__(self) -> None:
        if not any(trial.sizes and not trial.after for trial in self.trials):
            raise ValueError(f"the check {self.id} needs a trial that always runs")


@dataclass(frozen=True)
class Mistake:
    """A wrong rule that students follow. Variants of one mistake share an id and a text."""

    id: str
    text: str
    """One sentence for the student."""
    wrong: Function
    """The exercise, solved with this mistake and no other."""
    recognise: Callable[[Evidence], bool] | None = None
    """Whether results show the mistake. By default they must equal those of `wrong`."""
    symptom: str | None = None
    """A regular expression for the errors that it causes, or for the code in which they arise."""
    only_in: Sequence[str] = ()
    """The checks whose failure it can explain. By default, all."""


@dataclass(frozen=True)
class Exercise:
    """One function that students write."""

    solution: Function
    """The model solution, which also gives the name, the signature and the docstring."""
    returns: Callable[[Any, Case], Any]
    """Turns the plain data that came back into a result, or raises ValueError to say why not."""
    checks: Sequence[Check]
    """The main check comes first: later mistakes are named only once earlier ones are."""
    mistakes: Sequence[Mistake] = ()
    same: Callable[[Case, Any, Any], bool] | None = None
    """Whether two results count as equal. By default, to within single precision."""
    driver: Callable[[Function, Case], Any] | None = None
    """Calls the student's function, inside the sandbox. By default, once with the case's values."""
    show: Callable[[str, Case], str] | None = None
    """Writes the call as Python, given the function's name. By default, `call_source` does."""
    remark: Callable[[Any], str | None] | None = None
    """Gives a note on a result that is right but unwise."""
    script: "Script | None" = None
    """Set if students write a script. The driver then gets a function that runs it."""

    @property
    def name(self) -> str:
        return self.solution.__name__


@dataclass(frozen=True)
class Script:
    """The sources of an exercise that is run as `__main__`."""

    model: str
    starter: str


@dataclass(frozen=True)
class Public:
    """Cases on which the handout's self-check tries a check that has a driver or several answers.

    A result here is what the driver returns, or with no driver the function.
    """

    trial: Trial
    observe: Callable[[Any, Case], tuple[str, Any]]
    """From a harness package. Turns a result into the start of a sentence, and numbers that end it.

    Numbers are compared only with those that follow the same words, so the words can hold luck.
    """
    tolerance: float = 0
    right: Callable[[Case], Iterable[Any]] | None = None
    """Results among which are all right ones; the law picks those. By default, the solution's."""
    wrong: Callable[[Function, Case], Iterable[Any]] | None = None
    """The results that a mistaken function can give. By default, that of one call."""
    repeats: int = 1
    """How often the student's function is tried on each case."""


def swap(function: Function, **helpers: Any) -> Function:
    """A copy of `function` that calls other helpers, so a mistake need not repeat a solution."""
    unknown = helpers.keys() - function.__globals__.keys()
    if unknown:
        raise NameError(f"{function.__name__} has no helper called {min(unknown)}")
    copy = FunctionType(
        function.__code__,
        function.__globals__ | helpers,
        function.__name__,
        function.__defaults__,
        function.__closure__,
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
