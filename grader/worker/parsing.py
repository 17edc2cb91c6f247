"""Splits source text into top-level statements, so that a broken one spoils no other."""

import __future__

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

_STARTS_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINES = re.compile(r"(?:\A\s*|^)(?:async\s+)?(?:def|class)\s+(\w+)", re.MULTILINE)
_HEADING = re.compile(r"\s+(def|class|if __name__)\b")
_MAGIC = re.compile(r"(\s*)(%+[a-z]|!\s*[\w./]|(pip|conda) install |\?*[\w.]+\?+\s*$)")
_UNFINISHED = re.compile("unterminated triple|never closed|EOF")
_MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_MAX_BLOCKS_JOINED = 200


@dataclass(frozen=True)
class Statement:
    """Either `node` and `code` are set, or `error` is."""

    label: str
    line: int
    source: str
    defines: str | None
    """The name of the function or class, if it is one."""
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: SyntaxError | None = None

    @property
    def place(self) -> str:
        return f"{self.label}, line {self.line}"

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_empty_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) and all(map(_is_filler, self.node.body))

    def used_names(self) -> set[str]:
        """The global names and attributes that its code uses, which include all that it calls."""
        names: set[str] = set()
        waiting = [self.code] if self.code else []
        while waiting:
            code = waiting.pop()
            names.update(code.co_names)
            waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        return names


@cache
def statements(label: str, text: str, as_main: bool = False) -> list[Statement]:
    """With `as_main`, the statements under a main guard count as top-level ones."""
    # Code pasted from a web page has no-break spaces, which look like spaces but are not Python.
    text = text.replace("\xa0", " ")
    lines = textwrap.dedent(text).split("\n") if text[:1] in " \t" else text.split("\n")
    try:
        parts: list[ast.stmt | Statement] = [*ast.parse("\n".join(lines), label).body]
    except (SyntaxError, ValueError):
        parts = list(_block_by_block(label, lines))
    found = []
    for part in parts:
        if isinstance(part, Statement):
            found.append(part)
        else:
            found += [_compiled(label, lines, node) for node in _separated(part, as_main)]
    return found


def _block_by_block(label: str, lines: list[str]) -> Iterator[ast.stmt | Statement]:
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (_STARTS_BLOCK.match(line) and not lines[number - 1].startswith("@"))
    ] + [len(lines)]
    block = 0
    while block < len(starts) - 1:
        start, first_error = starts[block], None
        # Text at the left margin may lie inside a string or brackets, so try longer blocks too.
        for joined, end in enumerate(starts[block + 1 : block + _MAX_BLOCKS_JOINED], start=1):
            parsed = _parse(label, start, lines[start:end])
            if isinstance(parsed, list):
                first_error, block = None, block + joined
                yield from parsed
                break
            first_error = first_error or parsed
            if not _UNFINISHED.search(parsed.msg):
                break
        if first_error:
            block += 1
            yield from _broken(label, start, lines[start : starts[block]], first_error)


def _broken(
    label: str, start: int, block: list[str], error: SyntaxError
) -> Iterator[ast.stmt | Statement]:
    """A statement that is indented by mistake must not spoil the definition above it."""
    row = min((error.lineno or 0) - 1 - start, len(block) - 1)
    headings = [number for number in range(1, row + 1) if _HEADING.match(block[number])]
    for cut in [*headings[-1:], *[row] * (row > 0)]:
        above = _parse(label, start, block[:cut])
        if isinstance(above, list) and above and _stands_apart(above[-1], block[cut:]):
            yield from above
            start, block = start + cut, block[cut:]
            break
    source = "\n".join(block)
    name = _DEFINES.search(source)
    yield Statement(label, start + 1, source, name[1] if name else None, error=error)


def _stands_apart(above: ast.stmt, rest: list[str]) -> bool:
    """Whether only the heading of `rest` is out of place, or it follows a last return."""
    if _HEADING.match(rest[0]) and isinstance(_parse("", 0, [rest[0].lstrip(), *rest[1:]]), list):
        return True
    last = above.body[-1] if isinstance(above, ast.FunctionDef) else None
    # A line that is indented further may be meant to go on with the return.
    return isinstance(last, ast.Return) and not rest[0][: last.col_offset + 1].isspace()


def _parse(label: str, start: int, block: list[str]) -> list[ast.stmt] | SyntaxError:
    """Parses lines that begin at index `start`, leaving out IPython's magics and shell lines."""
    while True:
        try:
            return ast.parse("\n" * start + "\n".join(block) + "\n", label).body
        except ValueError as error:
            return SyntaxError(str(error), (label, start + 1, 1, block[0]))
        except SyntaxError as error:
            row = (error.lineno or 0) - 1 - start
            magic = _MAGIC.match(block[row]) if 0 <= row < len(block) else None
            if not magic:
                return error
            block[row] = f"{magic[1]}pass"


def _separated(node: ast.stmt, as_main: bool) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import):
        # In `import torch, numpy`, the missing package must not take the other with it.
        yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
    elif as_main and isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_GUARDS:
        for inner in node.body:
            yield from _separated(inner, as_main)
    else:
        yield node


def _compiled(label: str, lines: list[str], node: ast.stmt) -> Statement:
    name = node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else None
    source = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    # Annotations are never evaluated, so one that names a missing package is harmless.
    flags = __future__.annotations.compiler_flag
    try:
        code = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return Statement(label, node.lineno, source, name, error=error)
    return Statement(label, node.lineno, source, name, node, code)


def _is_filler(node: ast.stmt) -> bool:
    """Whether it is one of the things that stand in a function that nobody has written yet."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Return):
        return ast.unparse(node) in ("return", "return None")
    return isinstance(node, ast.Pass)
