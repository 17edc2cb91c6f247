"""The process in which a student's code runs. The launcher starts it, and stops it if it hangs."""

import json
import os
import pickle
import sys
from pathlib import Path

from grader.handout.kit.examples import DATA_FILE, Homework
from grader.handout.kit.marking import mark
from grader.handout.kit.watching import watch
from grader.handout.kit.work import Work


def main(kit: Path) -> None:
    job, stuck = sys.argv[1], json.loads(sys.argv[2])
    del sys.argv[1:]
    homework: Homework = pickle.loads((kit / DATA_FILE).read_bytes())
    # The launcher reads the real standard output, so nothing that a student prints may reach it.
    channel = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        work = Work(homework, kit.parent, channel, stuck)
        if job == "watch":
            watch(work, kit.parent)
        else:
            for name in homework.exercises:
                status, reason = mark(work, name)
                work.tell(exercise=name, verdict=[status, work.renamed(reason)])
        work.tell(finished=True)
    finally:
        sys.stderr = sys.__stderr__
