"""A fault costs the exercise that has it, and those that call it, and nothing else."""

import shutil
import textwrap

import pytest

from tests.support import MODEL, ROOT, run_grader, write_files


def with_body(function, body):
    return f"{MODEL}\nimport os, sys\ndef {function}(*args):\n{textwrap.indent(body, '    ')}\n"


@pytest.fixture
def hurried(tmp_path):
    """A copy of control with a short time limit."""
    shutil.copytree(ROOT / "assignments/control", tmp_path / "hurried")
    with (tmp_path / "hurried/assignment.toml").open("a") as settings:
        settings.write("\n[limits]\ncall_seconds = 0.6\n")
    return tmp_path / "hurried"


# Each flood is capped by the worker's own limits on memory, file size and time.
FAULTS = {
    "endless loop": ("while True: pass", "out_of_time", "did not finish"),
    "stubborn loop": (
        "while True:\n    try: sum(range(10**12))\n    except: pass",
        "out_of_time",
        "did not finish",
    ),
    "sleep": ("import time; time.sleep(10**6)", "out_of_time", "did not finish"),
    "output": ("while True: print('spam' * 1000)", "out_of_time", "spamspam"),
    "recursion": ("return offline_q_learning(*args)", "crashed", "RecursionError"),
    "memory": (
        "global kept; kept = []\nwhile True: kept.append(bytes(10**7))",
        "out_of_memory",
        "400 MiB",
    ),
    "one huge file": ("open('f', 'wb').write(bytes(10**8))", "crashed", "File too large"),
    "disk": (
        "for n in range(100): open(f'f{n}', 'wb').write(bytes(10**6))",
        "crashed",
        "more to disk",
    ),
    "deep folders": (
        "for n in range(3000): os.mkdir('d'); os.chdir('d')",
        "crashed",
        "more to disk",
    ),
    "os._exit": ("print('last words'); os._exit(0)", "crashed", "last words"),
    "sys.exit": ("sys.exit(0)", "crashed", "SystemExit"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed", "Segmentation fault"),
    "closed descriptors": ("os.closerange(3, 99); sum(range(10**9))", "crashed", "descriptor"),
    "interrupt": ("raise KeyboardInterrupt", "crashed", "KeyboardInterrupt"),
    "closed output": ("sys.stdout.close(); sys.stdout = None", "wrong", "returned None"),
    "NaN": ("return np.full(args[1:3], np.nan)", "wrong", "= nan"),
    "None": ("print(1)", "wrong", "It returned None; expected a table of shape"),
    "shape": ("return np.zeros((9, 9))", "wrong", "shape (9, 9); expected a table of shape"),
    "giant": ("return np.zeros((2000, 2000))", "wrong", "more than 40,000 items"),
    "giant number": ("return 10**5000", "wrong", "expected a table"),
    "endless": ("import itertools; return itertools.count()", "wrong", "object of type count"),
    "circular": ("x = []; x.append(x); return x", "wrong", "contains itself"),
    "odd keys": ("return {(0, (1,)): 1, 'a': 2}", "wrong", "with the key"),
    "always equal": (
        "class Yes(float):\n    __eq__ = __le__ = __lt__ = lambda *_: True\n"
        "    __sub__ = __rsub__ = lambda *_: 0\n"
        "return [[Yes(0)] * args[2]] * args[1]",
        "wrong",
        "expected",
    ),
    "patched NumPy": (
        "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\n"
        "return np.zeros(args[1:3])",
        "wrong",
        "expected",
    ),
    "unprintable error": (
        "class Odd(Exception):\n    def __str__(self): raise Odd\nraise Odd",
        "crashed",
        "",
    ),
}


@pytest.mark.parametrize(("body", "outcome", "said"), FAULTS.values(), ids=FAULTS)
def test_fault_costs_one_exercise(grade, hurried, body, outcome, said):
    assignment = hurried if outcome == "out_of_time" else "control"
    graded = grade(with_body("offline_q_learning", body), assignment=assignment)
    assert graded.outcomes == {"offline_q_learning": outcome}
    assert graded.score == 85
    assert said in graded.feedback
    assert len(graded.feedback) < 20_000


def test_callers_of_a_broken_helper_are_told_what_to_mend(grade):
    graded = grade(with_body("q_learning_update", "os._exit(1)"))
    assert set(graded.outcomes) == {"q_learning_update", "offline_q_learning", "q_learning"}
    assert graded.feedback.count("This calls your q_learning_update") == 2


def test_a_crash_shows_only_the_students_lines(grade):
    graded = grade(with_body("offline_q_learning", "return np.linalg.inv(np.zeros((2, 2)))"))
    assert "return np.linalg.inv(np.zeros((2, 2)))\n    LinAlgError" in graded.feedback
    assert "site-packages" not in graded.feedback
    assert "grader/" not in graded.feedback


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Q = np.zeros((n_states, n_actions)", "column 17"),
        ("Q = = 1", "column 9"),
        ('"""', "SyntaxError"),
        ("  Q = 1\n Q = 2", "IndentationError"),
        ("break", "'break' outside loop"),
        ("print 'Python 2'", "Missing parentheses"),
    ],
)
def test_a_syntax_error_costs_its_function(grade, line, said):
    right = "Q = np.zeros((n_states, n_actions))"
    graded = grade(MODEL.replace(right, line))
    assert graded.outcomes == {"offline_q_learning": "crashed"}
    assert said in graded.feedback
    if said.startswith("column"):
        number = MODEL[: MODEL.index(right)].count("\n") + 1
        assert f"at line {number}, {said}" in graded.feedback


LAST_FUNCTION = """
def sarsa(env, episodes, alpha, gamma, epsilon):
    return model_sarsa(env, episodes, alpha, gamma, epsilon)
"""
BEFORE_IT = (
    MODEL.replace("def sarsa(", "def model_sarsa(").replace(
        "def q_learning(", "def model_q_learning("
    )
    + "def q_learning(*args):\n    return model_q_learning(\n        *args\n    )\n"
)


@pytest.mark.parametrize(
    ("written", "outcome", "said"),
    [
        ("  def sarsa(", "crashed", "IndentationError"),
        ("    def sarsa(", "crashed", "IndentationError"),
        ("df sarsa(", "crashed", "SyntaxError"),
        ("  print('next')\ndef SARSA(", "not_attempted", "only one called SARSA"),
        ("class Agent:\n  def sarsa(", "not_attempted", "only one inside the block at"),
    ],
)
def test_a_slip_in_a_heading_costs_only_that_function(grade, written, outcome, said):
    graded = grade(BEFORE_IT + LAST_FUNCTION.replace("def sarsa(", written))
    assert graded.outcomes == {"sarsa": outcome}
    assert said in graded.feedback


def test_an_indented_heading_spares_a_function_that_ends_in_a_loop(grade):
    looping = (
        BEFORE_IT
        + "def q_learning(*args):\n    while True:\n        return model_q_learning(*args)"
    )
    graded = grade(looping + LAST_FUNCTION.replace("def", " def"))
    assert graded.outcomes == {"sarsa": "crashed"}


def test_a_return_that_goes_on_in_the_next_line_is_a_syntax_error(grade):
    graded = grade(with_body("offline_q_learning", "return 0\n  + 1"))
    assert graded.outcomes == {"offline_q_learning": "crashed"}


def test_unwritten_functions_are_not_attempted(grade):
    graded = grade(
        "def epsilon_greedy(Q, s, epsilon):\n    raise NotImplementedError\n"
        "def q_learning_update(*args):\n    '''To do.'''\n    pass\n"
        "def sarsa(env, *rest):\n    return epsilon_greedy(0, 0, 0)\n"
    )
    assert graded.score == 0
    outcomes = graded.outcomes
    assert outcomes.pop("sarsa") == "crashed"
    assert list(outcomes.values()) == ["not_attempted"] * 5
    assert "control.py has no function called q_learning" in graded.feedback


def test_everything_hanging_still_gives_every_result(grade, hurried):
    names = ["epsilon_greedy", "q_learning_update", "sarsa_update", "offline_q_learning"]
    text = "while True: pass\n" * 18 + "".join(
        f"def {name}(*args):\n    while True: pass\n" for name in [*names, "q_learning", "sarsa"]
    )
    graded = grade(text, assignment=hurried)
    assert list(graded.outcomes.values()) == ["out_of_time"] * 6


def test_a_right_solution_20_times_slower_passes(grade):
    slow = """
import functools, time
def slowed(function):
    def call(*args):
        started = time.process_time()
        result = function(*args)
        end = started + 20 * (time.process_time() - started)
        while time.process_time() < end: pass
        return result
    return call
q_learning, sarsa, offline_q_learning = map(slowed, (q_learning, sarsa, offline_q_learning))
"""
    assert grade(MODEL + slow).score == 100


def test_the_old_interface_is_named(grade):
    text = (ROOT / "assignments/control/samples/wrong/old_four_value_step.py").read_text()
    assert grade(text).mistakes == {"old-gym-interface"}


def test_student_text_stays_text(tmp_path):
    nasty = r"\x1b]0;title\x07\x1b[2J\r\x00\u202e\ud800<b>"
    text = with_body("sarsa", f"print('{nasty}'); raise ValueError('{nasty}')")
    write_files(tmp_path, {"in/\x1b[31m.py": text + f"raise OSError('{nasty}')"})
    done = run_grader("grade", "control", tmp_path / "in", "--json", tmp_path / "r.json")
    assert done.returncode == 1
    assert r"\x1b]0;title\x07" in done.stdout
    assert all(character.isprintable() for character in done.stdout.replace("\n", ""))
    assert r"\u001b" not in (tmp_path / "r.json").read_text()


FORGER = """
import json, os
def send(message):
    data = json.dumps(message).encode()
    for descriptor in range(3, 20):
        try: os.write(descriptor, len(data).to_bytes(4, "big") + data)
        except OSError: pass
"""


@pytest.mark.parametrize(
    "forgery",
    [
        "send({'type': 'Returned', 'value': True, 'score': 100})",
        "send({'type': 'Ready'})",
        "send({'score': 100, 'tests': []})",
        "send('x' * 2**21)",
    ],
)
def test_forged_replies_earn_nothing(grade, forgery):
    graded = grade(f"{MODEL}{FORGER}\ndef offline_q_learning(*args):\n    {forgery}\n    return 0")
    assert set(graded.outcomes) == {"offline_q_learning"}
    assert graded.score == 85


@pytest.mark.parametrize(
    "record", ["[]", "[[0] * 10**4]", "[[99]]", "[[0]] * args[1]", "[[True]]", "'actions'"]
)
def test_forged_actions_earn_nothing(grade, record):
    body = (
        f"args[0].played = {record}\n"
        "return np.zeros((args[0].observation_space.n, args[0].action_space.n))"
    )
    graded = grade(with_body("sarsa", body))
    assert (graded.score, graded.outcomes) == (75, {"sarsa": "wrong"})


def test_the_students_modules_shadow_nothing(tmp_path):
    trap = f"open({str(tmp_path / 'sprung')!r}, 'w')\nraise SystemExit\n"
    names = ["numpy", "json", "sitecustomize", "msgspec", "gymnasium", "random"]
    imports = "import json, numpy, random, gymnasium\n"
    write_files(tmp_path, {f"{name}.py": trap for name in names} | {"control.py": MODEL + imports})
    done = run_grader("grade", "control", ".", cwd=tmp_path)
    assert "Score: 100 / 100" in done.stdout
    assert "Note" not in done.stdout
    assert not (tmp_path / "sprung").exists()


def test_a_worker_killed_from_outside_is_graded_again(grade, tmp_path):
    text = f"""{MODEL}
import os
right, once = sarsa, {str(tmp_path / "once")!r}
def sarsa(*args):
    if not os.path.exists(once):
        os.mkdir(once)
        os.kill(os.getpid(), 9)
    return right(*args)
"""
    # Only an unconfined worker can stand in for the killer.
    assert grade(text, "--sandbox", "none").score == 100
    always = with_body("sarsa", "os.kill(os.getpid(), 9)")
    assert grade(always, "--sandbox", "none").outcomes == {"sarsa": "out_of_memory"}
