"""The starter as a Jupyter notebook, in format 4.5."""

import json
from collections.abc import Sequence

from grader.handout.support import TEST_FILE, WATCH_FILE


def notebook(title: str, parts: Sequence[str], statement: str, has_pictures: bool) -> str:
    """One cell for each part. The grader leaves out the magics that run the two scripts."""
    heading = "".join(c if c.isalnum() or c == " " else f"&#{ord(c)};" for c in title)
    cells = [
        ("markdown", f"# {heading}\n\nThe task is in [{statement}]({statement})."),
        *(("code", part) for part in parts),
        ("markdown", "## Check your work\n\n**Save the notebook first**: the saved file is run."),
        ("code", f"%run {TEST_FILE}"),
        *[("code", f"%run {WATCH_FILE}")] * has_pictures,
    ]
    document = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{n}", "metadata": {}, "source": text.splitlines(True)}
            | ({"execution_count": None, "outputs": []} if kind == "code" else {})
            for n, (kind, text) in enumerate(cells, start=1)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1) + "\n"
