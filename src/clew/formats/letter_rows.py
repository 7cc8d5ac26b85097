"""Finds the rows of tiles in text, however they were typed."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from clew.errors import InputError, quote
from clew.formats.request import Request
from clew.formats.sheet import Line, Sheet, drop_comments
from clew.words.spelling import letters_of

Row: TypeAlias = Sequence[str]

_MAX_TITLES = 3
_RULER = re.compile(r"(?=.*[-=─━═])(?=.*(?:[+|─-╿]|[-=]{2}))[-=\s+|:─-╿]*")
_BARS = re.compile("[|│┃║]")


def unframed(lines: list[Line], request: Request) -> list[Line]:
    """Without comments, and without the rules and bars of a drawn table."""
    kept = [line for line in lines if not _RULER.fullmatch(line.text)] or lines
    if all(_BARS.search(line.text) or line.is_blank for line in kept[len(kept) // 2 :]):
        kept = [Line(n, ",".join(_BARS.split(text.strip().strip("|│┃║")))) for n, text in kept]
    if kept != lines:
        request.note("Skipped the lines drawn between the tiles.")
    remarks = re.compile(r"\s*(?://|#+ +\w{3,} +\w)")
    return drop_comments(kept, request) if any(remarks.match(text) for _, text in kept) else kept


def lines_and_rows(sheet: Sheet, request: Request) -> tuple[list[Line], list[Row]]:
    """The rows below any lines that plainly are not rows. They are uneven if nothing helps."""
    if len(sheet.filled) == 1 and (parts := _parts_of(sheet.filled[0])):
        notes = Request(None, {})
        rows = _rows(Sheet(parts), parts, notes)
        if len(rows[0]) > 1 and _is_even(rows):
            request.notes += ["Read each group of letters on the line as a row.", *notes.notes]
            return parts, rows
    lines = _from_line(sheet, sheet.filled[0])
    for count, line in enumerate(sheet.filled[: min(len(sheet.filled) // 2, _MAX_TITLES)], 1):
        if sheet.quoted or not _may_be_title(sheet, line):
            break
        below = _from_line(sheet, sheet.filled[count])
        rows = _rows(sheet, below, Request(None, {}))
        is_size = line.text.split() in ([str(len(rows))], [str(len(rows)), str(len(rows[0]))])
        whole = _rows(sheet, lines, Request(None, {}))
        fits = _is_even(whole) and max(map(len, whole[0])) < 3
        if _is_even(rows) and (is_size or not fits):
            for number, text in sheet.filled[:count]:
                request.note(f"Skipped line {number}, {quote(text.strip(' ,;'))}, as a title.")
            lines = below
            break
    gaps = [below for above, below in pairwise(lines) if below.number > above.number + 1]
    if len(gaps) == 1 and lines.index(gaps[0]) > 1 and not (sheet.separator or sheet.quoted):
        raise InputError(
            f"Line {gaps[0].number} comes after a blank line, so it could be a row or a word to "
            "find; remove the blank line, or put the words in a file of their own."
        )
    sheet.note_blank_lines(lines, request)
    return lines, _rows(sheet, lines, request)


def _parts_of(line: Line) -> list[Line]:
    """The rows that one line might hold, as in `pers latg sine ters` or `a b / c d`."""
    text = line.text.strip().rstrip(",;")
    parts = text.split(next((mark for mark in "/;," if mark in text), None))
    parts = [part.strip() for part in parts]
    return [Line(line.number, part) for part in parts] if len(parts) > 1 and all(parts) else []


def _from_line(sheet: Sheet, first: Line) -> list[Line]:
    """The lines from this one to the last that is filled. A blank one may be a row of holes."""
    lines = sheet.lines[sheet.lines.index(first) :]
    while lines[-1].is_blank:
        lines.pop()
    mark = sheet.separator or " " * len(first.text) * sheet.quoted
    return [line for line in lines if not line.is_blank or (mark and mark in line.text)]


def _may_be_title(sheet: Sheet, line: Line) -> bool:
    """Whether the line is a size, or has a word and is not laid out as the rows are."""
    text, last = line.text.strip(), sheet.filled[-1]
    if re.fullmatch(r"\d+(?: +\d+)?", text) and not re.search(r"\d", last.text):
        return True
    if text.startswith("sep="):  # A hint for Excel.
        return True
    if not re.search(r"[^\W\d_]{3}", text):
        return False
    cells, usual = sheet.values(line), sheet.values(last)
    if len(usual) > 1:  # Even so, one row might have been typed without its spaces.
        longest = max(map(len, cells))
        return longest > max(map(len, usual)) + 1 and (len(cells) > 1 or longest != len(usual))
    gaps = [
        below.number - above.number for above, below in pairwise(sheet.filled[: _MAX_TITLES + 2])
    ]
    return text.endswith(":") or len(cells) > 1 or gaps[sheet.filled.index(line)] > gaps[-1]


def _rows(sheet: Sheet, lines: list[Line], request: Request) -> list[Row]:
    """The first reading under which the rows are equally long, or else the plainest."""
    split = [sheet.values(line) for line in lines]
    if sheet.separator:  # A spreadsheet's empty cells are holes, but nothing pads a short line.
        cols = max(map(len, split))
        typed = (len(sheet.cells(line)) - sheet._margin for line in lines)
        return [row + [""] * (min(cols, n) - len(row)) for row, n in zip(split, typed, strict=True)]
    rows = [letters_of(row[0]) if len(row) == 1 else row for row in split]
    raw = [letters_of(text) for _, text in lines]
    between = {mark for row in raw for mark in row[1::2]} if _is_even(raw) else set()
    if between == {"-"} or (between == {" "} and not _is_even(split)):
        request.note("Read every second character as a tile, and a space there as a hole.")
        return [row[::2] for row in raw]
    if not _is_spaced(lines, split) and _is_even(raw):
        request.note("Read the spaces as holes.")
        return raw
    if all(len(row) > 1 and min(map(len, map(letters_of, row))) > 2 for row in split):
        request.note("Read the groups of letters on a line as one row.")
        return [letters_of("".join(row)) for row in split]
    if not _is_even(rows) and _is_even(joined := [_with_qu(row) for row in rows]):
        request.note("Read 'qu' as one tile.")
        return joined
    return rows


def _is_spaced(lines: list[Line], split: list[list[str]]) -> bool:
    """Whether spaces, if there are any, part the tiles or pad the rows rather than being holes."""
    if all(len(row) == 1 for row in split):
        indents = {len(text) - len(text.lstrip()) for _, text in lines}
        return len(indents) == 1 and _is_even([letters_of(row[0]) for row in split])
    tiles = [tile for row in split for tile in row]
    long = [tile for tile in tiles if len(letters_of(tile)) > 1 and not tile.istitle()]
    return _is_even(split) and (2 * len(long) < len(tiles) or _is_even(tiles))


def _with_qu(row: Row) -> Row:
    return re.findall("[qQ][uU]|.", row) if isinstance(row, str) else row


def _is_even(rows: Sequence[Row]) -> bool:
    return len(set(map(len, rows))) == 1
