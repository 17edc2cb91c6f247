"""Follows docs/authoring.md. Exercises that it does not touch are dropped, to save time."""

import re

from grader.new import start_assignment
from grader.settings import find_assignment
from tests.support import ROOT, grade_path, run_grader, write_files

PAGE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"(?s)```(?:python|toml) (\S+)\n(.*?)```", PAGE))


def test_adds_expected_sarsa_in_under_30_lines(tmp_path, handout_of, self_check):
    folder = tmp_path / "hw3"
    start_assignment(find_assignment("control"), folder)
    settings = folder / "assignment.toml"
    settings.write_text(re.sub(r"(?<!_update)\.points = \d+", ".points = 0", settings.read_text()))
    added = {name: text for name, text in BLOCKS.items() if "/" not in name}
    assert "".join(added.values()).count("\n") < 30
    for name, text in added.items():
        with (folder / name).open("a") as file:
            file.write(text)
    (folder / "samples").rename(tmp_path / "samples")
    verified = run_grader("verify", folder)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    right = BLOCKS["expected_sarsa.py"]
    wrong = right.replace("(1 - epsilon) * np.max(Q[s_next]) + epsilon * ", "")
    work = write_files(tmp_path / "work", {"control.py": wrong})
    assert grade_path(work, assignment=folder, json_file=tmp_path / "r").mistakes == {"plain-mean"}

    handout = handout_of(folder)
    assert "def expected_sarsa_update(" in (handout / "control.py").read_text()
    good, bad = (self_check(handout, {"control.py": text}).verdicts for text in (right, wrong))
    assert good["expected_sarsa_update"] == ["passed", ""]
    assert "Mistake (plain-mean)" in bad["expected_sarsa_update"][1]


def test_renames_a_script_homework(tmp_path, handout_of, self_check):
    folder = tmp_path / "hw4"
    start_assignment(find_assignment("cliff"), folder)
    settings = BLOCKS["cliff/assignment.toml"].replace('50, file = "sarsa', '0, file = "sarsa')
    write_files(folder, {"assignment.toml": settings})
    verified = run_grader("verify", folder)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    handout = handout_of(folder)
    for name in ("q_agent.py", "statement.html"):
        text = (handout / name).read_text(encoding="utf-8")
        assert "NUM_EPISODES" in text
        assert not re.search("Q_table|LEARNING_RATE", text)
    script = (handout / "q_agent.py").read_text()
    script = script.replace(
        "raise NotImplementedError",
        """for episode in range(NUM_EPISODES):
        (s, _), done = env.reset(), False
        while not done:
            a = env.action_space.sample() if np.random.rand() < EPSILON else Q[s].argmax()
            s_next, r, done, _, _ = env.step(a)
            Q[s, a] += ALPHA * (r + GAMMA * Q[s_next].max() - Q[s, a])
            s = s_next
        EPSILON *= EPSILON_DECAY""",
    )
    work = write_files(tmp_path / "work", {"q_agent.py": script})
    assert grade_path(work, assignment=folder, json_file=tmp_path / "r").score == 50
    good, bad = (
        self_check(handout, {"q_agent.py": s}).verdicts for s in (script, script + "Q = 1")
    )
    assert good == {"q_learning_script": ["passed", ""]}
    assert "Q is 1; expected a table" in bad["q_learning_script"][1]
