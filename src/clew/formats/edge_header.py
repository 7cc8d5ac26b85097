"""Finds where an edge list begins: past its titles, and under a header that names its columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from clew.errors import InputError, quote
from clew.formats.decimals import looks_numeric
from clew.formats.request import Request
from clew.formats.sheet import MAX_TITLE_LINES, Line, Sheet, drop_titles

LOOKAHEAD = 200  # How many lines are consulted about the first few.

_TAIL = re.compile(r"(?:from|source|src|start|origin|tail|parent)(?:node|id)?|node[1a]|[uia]")
_HEAD = re.compile(r"(?:to|target|dst|dest|destination|end|head|child)(?:node|id)?|node[2b]|[vjb]")
_WEIGHT = re.compile(r"(?:weight|cost|dist|length|time).*|w")
_AMOUNT = re.compile(r"\W*\d")  # A number, perhaps with a unit that will be refused.


class Header(NamedTuple):
    at: int  # Its place among the lines.
    columns: tuple[int, ...]  # Of an edge's two nodes, and perhaps its weight.


def find_header(rows: Sequence[list[str]], separated: bool) -> Header | None:
    """The row that names the columns of those below it, unlike a title with the same words."""
    for at, cells in enumerate(rows[:MAX_TITLE_LINES]):
        columns = _columns(cells, separated)
        if columns and all(1 < len(below) <= len(cells) for below in rows[at + 1 : at + 2]):
            is_first = not separated or all(len(above) != len(cells) for above in rows[:at])
            if is_first and (separated or len(columns) == len(cells)):
                return Header(at, columns)
    return None


def _columns(cells: list[str], separated: bool) -> tuple[int, ...] | None:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells[:50]]
    tail, head, weight = (
        next((at for at, name in enumerate(names) if pattern.fullmatch(name)), None)
        for pattern in (_TAIL, _HEAD, _WEIGHT)
    )
    if tail is None or head is None:
        return (0, 1, 2) if separated and len(names) == 3 and weight == 2 else None
    if weight is not None:
        return tail, head, weight
    if len(names[tail]) == 1 or len(names[head]) == 1 or any(map(looks_numeric, cells)):
        return None  # `a,b` and `start,end,4` are edges.
    return tail, head


def edge_lines(
    lines: list[Line], sheet: Sheet, request: Request
) -> tuple[list[Line], tuple[int, ...] | None]:
    """The lines that hold edges, and the columns to take if they are not simply the first."""
    rows = [sheet.values(line) for line in lines[:LOOKAHEAD]]
    header = find_header(rows, bool(sheet.separator))
    if header is None:
        return drop_titles(lines, lambda line: _is_title(line, lines, sheet), request), None
    at, columns = header
    line, names, below = lines[at], rows[at], rows[at + 1 :]
    drop_titles(lines[: at + 1], lambda line: True, request)
    if not below:
        raise InputError("The edge list has a header and no edges; add some.")
    if len(names) == 2 and any(label in names for row in below for label in row):
        raise InputError(
            f"Line {line.number}, {quote(line.text)}, could be a header or an edge; "
            "make the first line a header whose names are not nodes, such as from,to."
        )
    if len(columns) == 2:
        columns += _unnamed_weight(line, names, below, columns)
    used = ", ".join(quote(names[column]) for column in columns)
    request.note(f"Read line {line.number} as a header, and took the columns {used}.")
    # Under a header in the usual order, a cell too many is a mistake to report.
    return lines[at + 1 :], None if columns == tuple(range(len(names))) else columns


def _unnamed_weight(
    header: Line, names: list[str], rows: list[list[str]], nodes: Sequence[int]
) -> tuple[int, ...]:
    """The one other column that holds numbers, where the header calls none of them a weight."""
    numeric = tuple(
        at
        for at, name in enumerate(names)
        if at not in nodes
        and name.lower() not in ("", "id", "index")
        and any(_AMOUNT.match(row[at]) for row in rows if at < len(row))
    )
    if len(numeric) > 1:
        raise InputError(
            f"Either {quote(names[numeric[0]])} or {quote(names[numeric[1]])} on line "
            f"{header.number} could be the weight; rename that column to weight."
        )
    return numeric


def _is_title(line: Line, lines: list[Line], sheet: Sheet) -> bool:
    """Whether the line is no attempt at an edge. One that is, and fails, must be refused."""
    cells = sheet.values(line)
    after = lines.index(line) + 1
    below = lines[after : after + LOOKAHEAD]
    rows = [sheet.values(other) for other in below]
    weighted = len(rows[-1]) == 3
    if len(cells) < 2:
        return not any(cells[0] in row for row in rows) if cells else True
    if weighted and cells[0].isdecimal() and cells[1:] == [str(len(lines) - 1)]:
        return True  # The counts of nodes and edges.
    known = sum(any(label in row[:2] for row in rows) for label in cells[:2])
    if not line.is_wordy or known == 2:
        return False
    if not sheet.separator and not any(other.is_wordy for other in below[len(below) // 2 :]):
        return known == 0 or not looks_numeric(cells[-1])
    if known:
        return False
    if len(cells) == 2:
        return weighted and (not sheet.separator or " " in "".join(cells))
    return not _AMOUNT.match(cells[-1])
