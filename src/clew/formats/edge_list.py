"""Edge lists: `a,b,weight` or `a,b` on each line, with or without a header."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from clew.errors import InputError, quote
from clew.formats import symbols
from clew.formats.decimals import NumberReader, looks_numeric
from clew.formats.request import Request
from clew.formats.sheet import MAX_TITLE_LINES, Line, Sheet, drop_comments, drop_titles
from clew.mazes.base import Cost, Maze
from clew.mazes.graph import Graph

_LOOKAHEAD = 200
_LONGEST_EDGE = 2000
_TAIL = re.compile(r"(?:from|source|src|start|origin|tail|parent)(?:node|id)?|node[1a]|[uia]")
_HEAD = re.compile(r"(?:to|target|dst|dest|destination|end|head|child)(?:node|id)?|node[2b]|[vjb]")
_WEIGHT = re.compile(r"(?:weight|cost|dist|length|time).*|w")
_DRAWING = re.compile(rf"[{symbols.WALLS}{symbols.LETTERS}.…]*", re.IGNORECASE)


def _columns(cells: list[str]) -> tuple[int, ...] | None:
    """Where a header puts each edge's two nodes and its weight, if the cells are a header."""
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells[:50]]
    tail, head, weight = (
        next((at for at, name in enumerate(names) if pattern.fullmatch(name)), None)
        for pattern in (_TAIL, _HEAD, _WEIGHT)
    )
    if tail is None or head is None:
        return (0, 1, 2) if len(names) == 3 and weight == 2 else None
    if weight is not None:
        return tail, head, weight
    if len(names[tail]) == 1 or len(names[head]) == 1 or any(map(looks_numeric, cells)):
        return None  # `a,b` and `start,end,4` are edges.
    return tail, head


def _unnamed_weight(
    header: Line, below: list[Line], sheet: Sheet, nodes: Sequence[int]
) -> list[int]:
    """The one other column that holds numbers, where the header calls none of them a weight."""
    names, rows = sheet.values(header), [sheet.values(line) for line in below[:_LOOKAHEAD]]
    numeric = [
        at
        for at, name in enumerate(names)
        if at not in nodes
        and name.lower() not in ("", "id", "index")
        and any(looks_numeric(row[at]) for row in rows if at < len(row))
    ]
    if len(numeric) > 1:
        raise InputError(
            f"Either {quote(names[numeric[0]])} or {quote(names[numeric[1]])} on line "
            f"{header.number} could be the weight; rename that column to weight."
        )
    return numeric


def detect(sheet: Sheet, request: Request) -> bool:
    if request.kind is not None:
        return request.kind == "graph"
    lines = [line for line in sheet.filled[:_LOOKAHEAD] if len(line.text) < _LONGEST_EDGE]
    rows = [sheet.values(line) for line in drop_comments(lines, Request(None, {}))]
    if any(map(_columns, rows[:MAX_TITLE_LINES])):
        return True
    widths = Counter(len(sheet.values(line)) for line in sheet.sample)
    width = max((3, 2, *widths), key=widths.__getitem__)
    shaped = [len(row) == width and (width == 2 or looks_numeric(row[-1])) for row in rows]
    if width not in (2, 3) or not any(shaped):
        return False
    rows = rows[shaped.index(True) :]
    labels = [label for row in rows for label in row[:2]]
    return 2 * sum(shaped) >= len(rows) and _are_nodes(labels, width == 3, sheet)


def _are_nodes(labels: list[str], weighted: bool, sheet: Sheet) -> bool:
    """Whether the first two columns name nodes, rather than holding a board's cells or prose."""
    words = [label for label in labels if not looks_numeric(label)]
    repeats = any(count > 1 for word, count in Counter(words).items() if word.upper() != "X")
    if all(map(_DRAWING.fullmatch, words)):
        # Letters that are also map symbols are nodes only if nothing else is among them.
        letters = all(len(label) == 1 and label.isalpha() for label in labels)
        return letters and (weighted or repeats or (bool(sheet.separator) and words == ["A", "B"]))
    if 2 * len(words) < len(labels) or any(re.search(r"[#%█]{2}|\.\.", word) for word in words):
        return False
    spaced = not sheet.separator or any(", " in line.text for line in sheet.sample)
    return weighted or repeats or not spaced or all(len(word) < 3 for word in words)


def read(sheet: Sheet, request: Request) -> Maze:
    lines, columns = _below_header(drop_comments(sheet.filled, request), sheet, request)
    to_number = NumberReader(sheet, request)
    edges: list[tuple[str, str, Cost]] = []
    unweighted = []
    for line in lines:
        cells = sheet.values(line)
        if columns:
            cells = [cells[at] for at in columns if at < len(cells)]
        if len(cells) not in (2, 3) or not all(cells[:2]):
            raise InputError(
                f"Line {line.number}, {quote(line.text)}, is not an edge; "
                "write two nodes and perhaps a weight, such as a,b,3."
            )
        weight = to_number(cells[2]) if cells[2:] and cells[2] else 1
        if weight is None or not 0 <= weight < math.inf:
            fault = "is negative" if weight is not None and weight < 0 else "is not a finite number"
            raise InputError(
                f"The weight {quote(cells[2])} on line {line.number} {fault}; "
                "use a number, 0 or more."
            )
        if not any(cells[2:]):
            unweighted.append(line.number)
        edges.append((cells[0], cells[1], weight))
    if len(unweighted) == len(edges):
        request.note("No weights are given, so every edge weighs 1.")
    elif unweighted:
        request.note(f"Edges with no weight, as on line {unweighted[0]}, weigh 1.")
    sheet.note_blank_lines(lines, request)
    _note_lookalikes(edges, request)
    way = "one way" if request.options.get("directed") else "both ways"
    summary = f"a list of {len(edges):,} edge{'s' * (len(edges) > 1)}, going {way}"
    return request.build(Graph, summary, edges)


def _note_lookalikes(edges: list[tuple[str, str, Cost]], request: Request) -> None:
    """Point out two labels that may be one node, typed in two ways."""
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(label for edge in edges for label in edge[:2]):
        plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
        if spellings.setdefault(plain, label) != label:
            request.note(f"Kept {quote(spellings[plain])} and {quote(label)} as different nodes.")
            return


def _below_header(
    lines: list[Line], sheet: Sheet, request: Request
) -> tuple[list[Line], tuple[int, ...] | None]:
    """The lines that hold edges, and the columns to take if a header names them."""
    for at, line in enumerate(lines[:MAX_TITLE_LINES]):
        cells = sheet.values(line)
        columns = _columns(cells)
        if columns:
            drop_titles(lines[: at + 1], lambda line: True, request)
            if at + 1 == len(lines):
                raise InputError("The edge list has a header and no edges; add some.")
            if len(columns) == 2:
                columns += tuple(_unnamed_weight(line, lines[at + 1 :], sheet, columns))
            used = ", ".join(quote(cells[column]) for column in columns)
            request.note(f"Read line {line.number} as a header, and took the columns {used}.")
            # Under a header in the usual order, a cell too many is a mistake to report.
            usual = columns == tuple(range(len(cells)))
            return lines[at + 1 :], None if usual else columns
        if len(cells) == 3 and looks_numeric(cells[2]) and _recurs(line, lines, sheet):
            break
    weighted = any(len(sheet.values(line)) == 3 for line in sheet.sample)

    def is_title(line: Line) -> bool:
        cells = sheet.values(line)
        if len(cells) == 3 and looks_numeric(cells[2]):
            return not weighted and not _recurs(line, lines, sheet)
        if len(cells) == 2 and not weighted:
            set_apart = any(o.is_blank for o in sheet.lines[:50] if o.number == line.number + 1)
            return set_apart and line == lines[0] and not _recurs(line, lines, sheet)
        if len(cells) == 2 and cells[0].isdecimal() and cells[1] == str(len(lines) - 1):
            return True  # The counts of nodes and edges.
        return not _recurs(line, lines, sheet)

    return drop_titles(lines, is_title, request), None


def _recurs(line: Line, lines: list[Line], sheet: Sheet) -> bool:
    """Whether either of a line's first two cells is a node on a later line."""
    labels = set(sheet.values(line)[:2]) - {""}
    later = (other for other in lines if other.number > line.number)
    return any(not labels.isdisjoint(sheet.values(other)[:2]) for other in later)
