"""Takes a maze out of Python, JavaScript, JSON or NumPy source. Nothing is ever evaluated.

The text is scanned once for brackets and strings. A list of rows becomes comma-separated
lines, and a string or a list of strings becomes plain lines, for the formats to read.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from clew import limits
from clew.errors import InputError, LimitError, quote
from clew.formats.request import Request
from clew.formats.sheet import Line, Sheet, join_cells, numbered, tidy

_COMMENT = r"\#(?![ ]*[,\]])[^\n]*|//[^\n]*|/\*[^*]*+\*/"
_TOKEN = re.compile(
    rf"""
    (?=[][(){{}}"'`“‘\#/]) (?<!\\)
    (?: (?P<open>[\[({{]) | (?P<close>[])}}]) | {_COMMENT}
      | \"\"\"(?P<a>.*?)\"\"\" | '''(?P<b>.*?)''' | `(?P<c>[^`]*+)`
      | "(?P<d>(?:[^"\\\n]++|\\.)*+)" | '(?P<e>(?:[^'\\\n]++|\\.)*+)'
      | “(?P<f>[^“”\n]*+)” | ‘(?P<g>[^‘’\n]*+)’ )
    """,
    re.VERBOSE | re.DOTALL,
)
_SCALAR_CALL = re.compile(r"\b(?:np\.(?:u?int\d+|float\d+|str_)|float)\(([^()\n]{1,40})\)")
_ROW_OF_SYMBOLS = re.compile(r"""\[(?:\s*+(["'])[^"'\\,\n]\1,?){2,}+\s*+\]""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_BETWEEN_ROWS = re.compile(r"[\s,;+]*+(?:[A-Za-z_][\w.]*+)?")  # Perhaps `list` or `np.array`.
_BEFORE = re.compile(r"(?:.*=)?[\w\s.:<>\[\]!]*")
_AFTER = re.compile(
    r"\s*[;,]\s*\w+\s*[=(].*"  # Another statement.
    rf"|[\s;,+\\\]]*+(?:\.(?:astype|strip|split|trim|map)\w*\(.*|as const;?|{_COMMENT})?"
)
_QUOTED_CELLS = re.compile(r'"[,;\t]"')
_PROMPT = re.compile(r"^ *(?:>>>|\.\.\.)(?: |$)", re.MULTILINE)
_ELISION = re.compile(r"(?<![^\s,])(?:\.\.\.|…)(?![^\s,])")


@dataclass(slots=True)
class _Node:
    """A string, or a pair of brackets with the strings and brackets inside it."""

    start: int
    line: int
    end: int = 0
    string: str | None = None
    is_symbols: bool = False  # A row of one-character strings, too many to keep one by one.
    children: list["_Node"] = field(default_factory=list)

    @property
    def is_flat(self) -> bool:
        return self.string is None and all(child.string is not None for child in self.children)


def _are_rows(nodes: list[_Node]) -> bool:
    """Whether the nodes are all lists of cells, or all strings."""
    return all(node.is_flat for node in nodes) or all(node.string is not None for node in nodes)


def unwrap(text: str, request: Request) -> Sheet | None:
    """The rows inside a literal, or None if the text is not source code."""
    if not any(bracket in text for bracket in "[({"):
        has_quotes = any(mark in text for mark in "\"'`“‘")
        if not has_quotes or _QUOTED_CELLS.search(text, 0, 10_000):
            return None
    if text.lstrip().startswith(">>> "):
        text = _PROMPT.sub("", text)
    if "np." in text or "float(" in text:
        text = _SCALAR_CALL.sub(r"\1", text)
    source = _Source(text)
    rows = source.only_table() or source.loose_rows() or source.only_string()
    if not rows:
        source.explain_failure()
        return None
    request.note(
        f"Took the rows from the code that starts on line {rows[0].line}, without running it; "
        "any other code was ignored."
    )
    return source.sheet(rows, request)


class _Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.top: list[_Node] = []
        self.unclosed: list[_Node] = []
        line, counted, scanned, tokens = 1, 0, 0, 0
        while token := _TOKEN.search(text, scanned):
            line += text.count("\n", counted, token.start())
            counted, scanned = token.span()
            if (tokens := tokens + 1) > limits.MAX_LINES:
                raise LimitError(
                    f"The input has more brackets and strings than the limit of "
                    f"{limits.MAX_LINES:,}; write the cells without quotes."
                )
            siblings = self.unclosed[-1].children if self.unclosed else self.top
            in_list = self.unclosed and text[self.unclosed[-1].start] == "["
            if in_list and (row := _ROW_OF_SYMBOLS.match(text, counted)):
                scanned = row.end()
                siblings.append(_Node(counted, line, scanned, is_symbols=True))
            elif token.lastgroup == "open":
                siblings.append(_Node(token.start(), line))
                self.unclosed.append(siblings[-1])
                if len(self.unclosed) > limits.MAX_NESTING:
                    raise LimitError(
                        f"The brackets on line {line} nest deeper than the limit of "
                        f"{limits.MAX_NESTING}; a maze needs only a list of rows."
                    )
            elif token.lastgroup == "close":
                if self.unclosed:
                    self.unclosed.pop().end = token.end()
            elif token.lastgroup:
                siblings.append(_Node(token.start(), line, token.end(), token[token.lastgroup]))

    def gaps(self, node: _Node) -> Iterator[str]:
        """The text before, between and after a bracket's children, without comments."""
        starts = [node.start + 1, *(child.end for child in node.children)]
        ends = [*(child.start for child in node.children), node.end - 1]
        for start, end in zip(starts, ends, strict=True):
            gap = self.text[start:end]
            if "#" in gap or "/" in gap:
                gap = re.sub(_COMMENT, " ", gap + "]").removesuffix("]")
            yield gap

    def before(self, node: _Node) -> str:
        """What comes just before the node on its line."""
        return self.text[max(node.start - 200, 0) : node.start].rpartition("\n")[2]

    def stands_alone(self, node: _Node) -> bool:
        """Whether the node has its lines to itself, but for an assignment and punctuation."""
        before = self.before(node)
        after = self.text[node.end : node.end + 200].partition("\n")[0]
        return bool(node.end and _BEFORE.fullmatch(before) and _AFTER.fullmatch(after))

    def is_call(self, node: _Node) -> bool:
        return self.text[node.start] == "(" and self.text[node.start - 1 : node.start].isalpha()

    def rows_of(self, node: _Node) -> list[_Node]:
        """The node's children, if they are all rows or all strings, with only commas between."""
        # Parentheses around one thing make a list only with a comma, as in Python.
        lone = self.text[node.start] == "(" and len(node.children) == 1
        if not node.children or (lone and "," not in self.text[node.children[0].end : node.end]):
            return []
        rows = [
            row.children[0] if self.is_call(row) and len(row.children) == 1 else row
            for row in node.children
        ]
        if not _are_rows(rows):
            return []
        *between, last = self.gaps(node)
        plain = all(map(_BETWEEN_ROWS.fullmatch, between)) and not last.strip(" \t\n,;")
        return rows if plain else []

    def only_table(self) -> list[_Node]:
        """The rows of the one list of rows, which may be inside calls or an object."""
        tables = []
        pending = [node for node in self.top if node.string is None and self.stands_alone(node)]
        if len(pending) > 1 and all(node.is_flat for node in pending) and self.loose_rows():
            return []
        while pending:
            node = pending.pop()
            if rows := self.rows_of(node):
                tables.append(rows)
            elif self.text[node.start] != "[":
                pending += [child for child in node.children if child.string is None]
        if len(tables) > 1:
            first, second = sorted(rows[0].line for rows in tables)[:2]
            raise InputError(
                f"The code holds a list of rows on line {first} and another on line {second}; "
                "keep only the maze, and write a graph as one list of edges."
            )
        return tables[0] if tables else []

    def loose_rows(self) -> list[_Node]:
        """Rows or strings that have a line each, with no bracket around them all."""
        rows = [node for node in self.top if self.begins_line(node) and self.stands_alone(node)]
        if not rows or self.text[rows[-1].end :].strip(" \t\n,;]"):
            return []
        if len(rows) == 1 and self.is_call(rows[0]):
            rows = rows[0].children[:1]
        if not _are_rows(rows):
            return []
        for above, below in pairwise(rows):
            if re.sub(_COMMENT, "", self.text[above.end : below.start]).strip(" \t\n,;+\\"):
                return []
        return rows if len(rows) != 1 or "\n" not in self.text[: rows[0].start].lstrip() else []

    def begins_line(self, node: _Node) -> bool:
        before = self.before(node)
        return not before.strip() or before.rstrip().endswith(("=", "array"))

    def only_string(self) -> list[_Node]:
        """The one string of several lines, which may be inside calls or an object."""
        pending, strings = [node for node in self.top if self.stands_alone(node)], []
        while pending:
            node = pending.pop()
            pending += node.children
            if node.string and ("\n" in node.string or "\\n" in node.string):
                strings.append(node)
        return strings if len(strings) == 1 else []

    def explain_failure(self) -> None:
        """Say what is wrong with text that plainly begins a list of rows."""
        pending = [node for node in reversed(self.top) if node.string is None]
        while pending:
            node = pending.pop()
            if self.text[node.start] != "[":
                pending += [child for child in reversed(node.children) if child.string is None]
            elif node.children and not self.text[node.start + 1 : node.children[0].start].strip():
                if self.unclosed:
                    raise InputError(
                        f"The bracket on line {self.unclosed[-1].line} is never closed; "
                        "paste the whole list."
                    )
                _refuse_elision(" ".join(self.gaps(node)), node.line)
                raise InputError(
                    f"The code on line {node.line}, {quote(self.text[node.start : node.end + 9])}, "
                    "is not a plain list of rows; clew runs no code, so write out every cell."
                )

    def sheet(self, rows: list[_Node], request: Request) -> Sheet:
        if all(len(row.children) == 1 and not "".join(self.gaps(row)).strip() for row in rows):
            rows = [row.children[0] for row in rows]
        if rows[0].string is None:
            return Sheet([Line(row.line, self.cells(row)) for row in rows], separator=",")
        lines = [
            line
            for row in rows
            for line in numbered(tidy(unescaped(row.string or ""), request), row.line)
        ]
        return Sheet(lines, quoted=len(lines) == len(rows))

    def cells(self, row: _Node) -> str:
        """A row's cells, separated by commas."""
        if row.is_symbols:
            inside = self.text[row.start : row.end].replace("'", '"')
            return ",".join(inside.split('"')[1::2])
        gaps = list(self.gaps(row))
        if self.text[row.start] == "{" and ":" in "".join(gaps):
            raise InputError(
                f"Line {row.line} holds an object, not a row; write each edge as [a, b, weight]."
            )
        if len(gaps) == 1:
            if "..." in gaps[0] or "…" in gaps[0]:
                _refuse_elision(gaps[0], row.line)
            words = gaps[0].split()
            return " ".join(words).removesuffix(",") if "," in gaps[0] else ",".join(words)
        cells = gaps[0].replace(",", " ").split()
        for child, gap in zip(row.children, gaps[1:], strict=True):
            cells += [unescaped(child.string or ""), *gap.replace(",", " ").split()]
        return join_cells(cells)


def _refuse_elision(code: str, line: int) -> None:
    if _ELISION.search(code):
        raise InputError(
            f"The list on line {line} has '...' where cells were left out; "
            "print all of it, as with print(array.tolist())."
        )


def unescaped(string: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        code = escape[1]
        if len(code) > 1:
            return chr(int(code[1:], 16))
        return {"n": "\n", "r": "\r", "t": "\t", "\n": ""}.get(code, code)

    if "\\" not in string:
        return string
    # JSON writes a character past U+FFFF as two escapes, which UTF-16 joins again.
    return _ESCAPE.sub(plain, string).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
