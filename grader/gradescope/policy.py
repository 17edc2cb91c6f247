"""Course policy, from Gradescope's metadata alone and never the clock, so a regrade agrees."""

import math
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct, field

from grader.settings import LatePolicy

Time = Annotated[datetime, Meta(tz=True)]

_DAY = timedelta(days=1)


class _Dates(Struct):
    due_date: Time | None = None


class _User(Struct):
    assignment: _Dates | None = None
    """This student's own dates, with any extension."""


class _Earlier(Struct):
    submission_time: Time
    autograder_error: bool | None = False


class Metadata(Struct):
    created_at: Time
    assignment: _Dates
    users: list[_User] = field(default_factory=list)
    previous_submissions: list[_Earlier] = field(default_factory=list)


def late_penalty(policy: LatePolicy, metadata: Metadata) -> tuple[float, str]:
    """The percentage of the score that is lost, and a note that says why."""
    common = metadata.assignment.due_date
    dates = [(user.assignment and user.assignment.due_date) or common for user in metadata.users]
    due = max(filter(None, dates or [common]), default=None)
    if due is None:
        return 0, ""
    late = metadata.created_at - due
    days = math.ceil((late - timedelta(minutes=policy.grace_minutes)) / _DAY)
    percent = min(days * policy.percent_per_day, policy.max_percent)
    if percent <= 0:
        return 0, ""
    hours, minutes = divmod(math.ceil(late / timedelta(minutes=1)), 60)
    return (
        percent,
        f"Handed in {hours} h {minutes} min late, which costs {percent:g}% of the score.",
    )


def next_feedback(per_day: int, metadata: Metadata) -> datetime | None:
    """None if this submission gets feedback now, else the time from which a new one will.

    Only earlier submissions that got feedback themselves count, in the 24 hours before.
    """
    earlier = sorted(
        previous.submission_time
        for previous in metadata.previous_submissions
        if previous.submission_time < metadata.created_at and not previous.autograder_error
    )
    shown: list[datetime] = []

    def has_room(time: datetime) -> bool:
        return len(shown) < per_day or shown[-per_day] + _DAY <= time

    for time in earlier:
        if has_room(time):
            shown.append(time)
    return None if has_room(metadata.created_at) else shown[-per_day] + _DAY
