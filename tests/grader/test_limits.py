"""Past a limit the refusal is clear, and hostile bytes give nothing but that."""

import contextlib
import json
import zipfile
from pathlib import PurePosixPath

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from assignments.harness.forms import as_table
from grader.errors import SubmissionError
from grader.intake.entries import Entry
from grader.intake.submission import Submission, read_submission
from grader.sandbox.replies import Garbled, decode
from grader.worker.parsing import statements
from grader.worker.plain import plain
from tests.grader.test_mess import notebook, zipped
from tests.support import MODEL, run_grader, write_files

UNDER_A_CAP = ["prlimit", f"--as={600 << 20}"]


def refusal(path):
    done = run_grader("grade", "control", path, prefix=UNDER_A_CAP)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def nested_zip(depth):
    return zipped({"a.zip": nested_zip(depth - 1)} if depth else {"control.py": MODEL})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (lambda: {"control.py": "#" * (3 << 20)}, "larger than the limit of 2 MiB"),
        (lambda: {"a.zip": nested_zip(4)}, "nested 3 deep"),
        (lambda: {"a/" * 40 + "control.py": MODEL}, "nested deeper than the limit"),
        (lambda: {"a.zip": b"PK\x01\x02" * 100_001}, "limit of 100,000 files"),
        (lambda: {"a.zip": b"not a zip"}, "not a readable zip"),
        (lambda: {"control.ipynb": notebook(*["1"] * 5_001)}, "5,000 cells"),
        (lambda: {"control.ipynb": '{"cells": [' + "0," * 10**7 + "0]}"}, "cells"),
        (lambda: {"control.ipynb": "[" * 100_000}, "not a notebook"),
        (lambda: {"control.py": MODEL.encode("utf-16")}, "Save it as UTF-8"),
        (lambda: {"control.py": "# coding: nonsense\n"}, "bad coding line"),
        (lambda: {"report.pdf": "%PDF"}, "No control.py was found"),
    ],
)
def test_refusals(tmp_path, files, said):
    assert said in refusal(write_files(tmp_path, files()))


def test_a_zip_bomb_is_not_inflated(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("control.py", "w") as member,
    ):
        for _ in range(700):
            member.write(bytes(1 << 20))
    assert "larger than the limit" in refusal(tmp_path / "a.zip")


def test_links_and_dots_lead_nowhere(tmp_path):
    write_files(tmp_path, {"other/control.py": MODEL, "mine/readme.txt": ""})
    (tmp_path / "mine/control.py").symlink_to(tmp_path / "other/control.py")
    (tmp_path / "mine/folder").symlink_to(tmp_path / "other")
    with zipfile.ZipFile(tmp_path / "mine/a.zip", "w") as archive:
        link = zipfile.ZipInfo("control.py")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "../other/control.py")
        archive.writestr("../escaped/control.py", MODEL)
        archive.writestr(zipfile.ZipInfo(f"{tmp_path}/escaped/control.py"), MODEL)
    assert "No control.py was found" in refusal(tmp_path / "mine")
    assert not (tmp_path / "escaped").exists()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["dict", "tuple", "object", "cells", "source"]), inner)
    ),
    max_leaves=12,
)


@st.composite
def damaged(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(0, 4))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.sampled_from([None, None, len(data) // 2]))])


@settings(max_examples=300)
@given(
    JSON.map(lambda value: json.dumps({"type": "Returned", "value": value}).encode())
    | damaged(b'{"type":"Returned","value":{"dict":[[{"tuple":[0,1]},2.5]]},"printed":""}')
    | st.binary()
)
def test_any_reply_is_a_table_or_a_stated_error(data):
    with contextlib.suppress(Garbled, ValueError, OverflowError):
        assert as_table(decode(data).value, (2, 2)).shape == (2, 2)


@given(arrays(np.float32, (2, 3)), st.sampled_from(["array", "pairs", "rows"]))
def test_tables_cross_the_wire_unchanged(table, form):
    value = {
        "array": table,
        "pairs": dict(np.ndenumerate(table)),
        "rows": {np.int64(s): dict(enumerate(row)) for s, row in enumerate(table)},
    }[form]
    reply = decode(json.dumps({"type": "Returned", "value": plain(value)}).encode())
    np.testing.assert_array_equal(as_table(reply.value, (2, 3)), table)


@settings(max_examples=400)
@given(
    st.tuples(st.just("a.zip"), damaged(zipped({"d/control.py": "import b\n", "d/b.py": "x = 1"})))
    | st.tuples(st.just("control.ipynb"), damaged(notebook("%%time\nx = 1").encode()))
    | st.tuples(st.just("control.ipynb"), JSON.map(lambda v: json.dumps({"cells": [v]}).encode()))
    | st.tuples(st.just("control.py"), damaged(b"# coding: utf-7\nx = 1") | st.binary())
)
def test_any_file_is_read_or_refused(file):
    name, data = file
    with contextlib.suppress(SubmissionError):
        read = read_submission(
            [Entry(PurePosixPath(name), len(data), lambda: data)], ["control.py"]
        )
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(read), type=Submission) == read


@pytest.mark.filterwarnings("ignore:.*escape sequence")
@settings(max_examples=200)
@given(st.text("abc ()[]'\":=\n\t\\#%!@", max_size=30))
def test_broken_text_in_one_function_spares_the_next(junk):
    text = f"def first():\n    {junk}\n    pass\n\ndef second():\n    return 2\n"
    assert statements("fuzz.py", text)[-1].defines == "second"
    assert statements("fuzz.py", text)[-1].code
