"""What every station is told, and what it can do."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from grader.settings import Settings

if TYPE_CHECKING:
    from grader.intake.submission import Submission
    from grader.report import Report

Sandbox = Literal["docker", "local", "none"]


class Job(Struct, frozen=True):
    folder: str
    settings: Settings
    sandbox: Sandbox
    secrets: list[str]
    """Paths that no submission may read, besides the assignment and the grader's own code."""

    @property
    def hidden_paths(self) -> list[Path]:
        return [Path(self.folder), *map(Path, self.secrets)]


class Station(Protocol):
    def grade(self, submission: "Submission") -> "Report": ...

    def close(self) -> None:
        """Leaves no process or container behind. It can be called more than once."""
