"""Grades every mutant of the model solutions, and exits 1 unless each survivor has a reason.

    python benchmarks/mutants.py [ASSIGNMENT...]

It needs cosmic-ray 8.9.0, which makes the mutants. To keep that out of the project's environment,
run `pip install --target DIR cosmic-ray==8.9.0` and set PYTHONPATH=DIR.
A mutant survives if it loses no points. survivors.toml says why each one is a right solution.
"""

import ast
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import msgspec
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from timing import ROOT, row

from grader.assignment import load_assignment
from grader.judge.grading import grade
from grader.sandbox.forkserver import ForkServer
from grader.settings import Limits, find_assignment, read_settings
from grader.verify import as_submission

ASSIGNMENTS = ["planning", "prediction", "control", "deep"]
FAILURES = ["wrong", "crashed", "out_of_memory", "out_of_time"]
QUICK = Limits(call_seconds=0.5)
MODULE = "(module)"
PROCESSES = 2


def mutations(source):
    """The start, as (line, column), and the mutated source, for each operator without settings."""
    nodes = list(ast_nodes(get_ast(source)))
    for kind in map(get_operator, operator_names()):
        if not kind.arguments():
            spans = [span for node in nodes for span in kind().mutation_positions(node)]
            for occurrence, (start, _) in enumerate(spans):
                yield start, mutate_code(source, kind(), occurrence)


def mutants(source):
    """The function, the mutated line and the mutated source. Annotations are left alone."""
    tree = ast.parse(source)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    hints = [getattr(n, key, None) for n in ast.walk(tree) for key in ("annotation", "returns")]
    for start, mutant in mutations(source):
        if not any(holds(hint, start) for hint in hints if hint):
            function = next((f.name for f in functions if holds(f, start)), MODULE)
            yield function, mutant.splitlines()[start[0] - 1].strip(), mutant


def holds(node, place):
    return (node.lineno, node.col_offset) <= place < (node.end_lineno, node.end_col_offset)


def users(source, function):
    """The function, and those that call it, directly or not."""
    found = {function}
    for node in ast.parse(source).body:
        names = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        if isinstance(node, ast.FunctionDef) and function in names - {node.name}:
            found |= users(source, node.name)
    return found


def fates(name, part):
    """The function, line and fate of each mutant in this process's part of an assignment."""
    folder, source = find_assignment(name), (ROOT / f"reference/{name}.py").read_text()
    shipped = read_settings(folder)

    def fate(text, exercises, limits):
        for exercise in exercises:
            only = {exercise: shipped.exercises[exercise]}
            settings = msgspec.structs.replace(shipped, exercises=only, limits=limits)
            submission = as_submission({shipped.file: text})
            report = grade(load_assignment(folder, settings), submission, server, "local")
            if report.faulted:
                raise SystemExit(f"The grader itself failed in {exercise}, on:\n{text}")
            if report.score < report.max_score:
                return next(f for f in FAILURES if any(c.outcome == f for c in report.checks))
        return "survived"

    found = []
    with closing(ForkServer()) as server:
        server.prepare(True, [folder])
        server.prove()
        if fate(source, shipped.exercises, QUICK) != "survived":
            raise SystemExit(f"reference/{name}.py loses points before it is mutated.")
        for function, line, mutant in list(mutants(source))[part::PROCESSES]:
            reached = users(source, function)
            exercises = [e for e in shipped.exercises if e in reached or function == MODULE]
            result = fate(mutant, exercises, QUICK)
            if result == "out_of_time":
                # It may be slow and no more, so only the real limit can fail it.
                result = fate(mutant, exercises, shipped.limits)
            found.append((function, line, result))
    return found


def explained(name):
    groups = msgspec.toml.decode((ROOT / "benchmarks/survivors.toml").read_bytes()).get(name, [])
    return {
        (function, line)
        for group in groups
        if group["reason"]
        for function, lines in group["mutants"].items()
        for line in lines
    }


def main(names):
    problems = []
    columns = ["assignment", "mutants", *FAILURES, "survived", "with no reason", "seconds"]
    row(*columns)
    row(*["---"] * len(columns))
    for name in names:
        started = time.perf_counter()
        with ProcessPoolExecutor(PROCESSES) as pool:
            parts = pool.map(fates, [name] * PROCESSES, range(PROCESSES))
            results = [result for part in parts for result in part]
        counts = Counter(fate for _, _, fate in results)
        survivors = {(function, line) for function, line, fate in results if fate == "survived"}
        new, stale = survivors - explained(name), explained(name) - survivors
        figures = [counts[fate] for fate in [*FAILURES, "survived"]]
        row(name, len(results), *figures, len(new), round(time.perf_counter() - started))
        problems += [f"No reason: {name}.{f}: {line}" for f, line in sorted(new)]
        problems += [f"Listed, but no survivor: {name}.{f}: {line}" for f, line in sorted(stale)]
    return "\n".join(problems) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ASSIGNMENTS))
