"""Reads a board of letters as people type it, or as a Python value."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from clew.errors import InputError, quote
from clew.formats.files import check_size, decode, read_file, refuse_binary
from clew.formats.literals import unwrap
from clew.formats.request import Request
from clew.formats.sheet import Line, Sheet, drop_comments, drop_titles, numbered, tidy
from clew.limits import MAX_LETTERS, check_letters
from clew.words.spelling import letters_of
from clew.words.tiles import HOLE, Letters

Row: TypeAlias = Sequence[str]

_HOLES = dict.fromkeys(("#", ".", ""), HOLE)
_RULER = re.compile(r"[\s+|:─-╿]*[-=─-╿]{2}[-=\s+|:─-╿]*")
_BARS = re.compile("[|│┃║]")


def read_letters(value: Any, request: Request | None = None) -> Letters:
    """Read text, a path, an open file, a list of strings, or rows of tiles."""
    if type(value) is list or type(value) is tuple:
        letters = _plain(value)
        if letters:
            return letters
    request = request or Request(None, {})
    if isinstance(value, os.PathLike) or hasattr(value, "read"):
        value = read_file(value, request)
    elif isinstance(value, bytes | bytearray):
        value = decode(bytes(value), request)
    elif hasattr(value, "__array__"):
        array = np.asarray(value)
        value = (
            np.char.decode(array, "utf-8", "replace") if array.dtype.kind == "S" else array
        ).tolist()
    if isinstance(value, str):
        return read_letter_text(value, request)
    if not isinstance(value, Sequence):
        raise InputError(
            f"{quote(value)} is not a board; give a list of strings, or of lists of tiles."
        )
    if all(isinstance(row, str) for row in value):
        return read_letter_text("\n".join(row.rstrip("\r\n") for row in value), request, True)
    return _board([_given_row(index, row) for index, row in enumerate(value)], "Row {}".format)


def _plain(rows: Sequence[Any]) -> Letters | None:
    """A board of nothing but English letters, at once: a search of 4 × 4 takes microseconds."""
    try:
        [cols] = set(map(len, rows))
        tiles = "".join(rows) if type(rows[0]) is str else list(chain.from_iterable(rows))
        text = tiles if isinstance(tiles, str) else "".join(tiles)
    except (TypeError, ValueError):
        return None
    if text.isascii() and text.isalpha() and len(text) <= MAX_LETTERS:
        return Letters(tiles, cols) if tiles is text or all(tiles) else None
    return None


def _given_row(index: int, row: Any) -> Row:
    if isinstance(row, str):
        return letters_of(row)
    if isinstance(row, np.ndarray):
        row = row.tolist()
    if not isinstance(row, Sequence):
        raise InputError(f"Row {index} is {quote(row)}; give a string or a list of tiles.")
    for tile in row:
        if not isinstance(tile, str) and tile is not None:
            raise InputError(f"Row {index} holds {quote(tile)}; give a string for each tile.")
    return [(tile or "").strip() for tile in row]


def read_letter_text(text: str, request: Request, quoted: bool = False) -> Letters:
    """Read a file's text, or, if `quoted`, strings that were joined with one on each line."""
    check_size(len(text))
    refuse_binary(text)
    text = tidy(text, request).replace("…", "...")
    if not re.search(r'[^\s,;"]', text):
        raise InputError("The board is empty; give rows of letters.")
    if re.fullmatch(r"\s*\S*\w\.(?:txt|csv|json)\s*", text[:300]):
        raise InputError(f"{quote(text)} is a file's name, not a board; pass a pathlib.Path.")
    sheet = None if quoted else unwrap(text, request)
    sheet = sheet or Sheet(_unframed(numbered(text), request))
    lines = sheet.lines
    if not quoted:
        lines = drop_titles(lines, lambda line: _is_title(sheet, line), request)
    filled = [at for at, line in enumerate(lines) if not line.is_blank]
    lines = [
        line
        for line in lines[filled[0] : filled[-1] + 1]
        if not line.is_blank or (sheet.separator and sheet.separator in line.text)  # All holes.
    ]
    sheet.note_blank_lines(lines, request)
    rows = _one_line(sheet, lines[0], request) if len(lines) == 1 else None
    rows = rows or _rows(sheet, lines, request)
    letters = _board(
        rows, lambda index: f"Row {index}" if quoted else f"Line {lines[index].number}"
    )
    request.notes.insert(0, f"Read a board of {len(rows)} × {letters.cols} tiles.")
    return letters


def _unframed(lines: list[Line], request: Request) -> list[Line]:
    """Without comments, and without the rules and bars of a drawn table."""
    kept = [line for line in lines if not _RULER.fullmatch(line.text)] or lines
    if all(_BARS.search(line.text) or line.is_blank for line in kept[len(kept) // 2 :]):
        kept = [Line(n, ",".join(_BARS.split(text.strip().strip("|│┃║")))) for n, text in kept]
    if kept != lines:
        request.note("Skipped the lines drawn between the tiles.")
    remarks = re.compile(r"\s*(?://|#+ +\w{3,} +\w)")
    return drop_comments(kept, request) if any(remarks.match(text) for _, text in kept) else kept


def _is_title(sheet: Sheet, line: Line) -> bool:
    """Whether the line has a word, and is not laid out as the last row is."""
    own, usual = (list(filter(None, sheet.cells(each))) for each in (line, sheet.filled[-1]))
    longest, tile = (max(map(len, map(letters_of, cells)), default=0) for cells in (own, usual))
    if longest < 3:
        return False
    if line.text.startswith("sep="):  # A hint for Excel.
        return True
    if len(usual) > 1:  # Even so, one row might have been typed without its spaces.
        return longest > tile + 1 and (
            len(own) > 1 or longest != len(sheet.values(sheet.filled[-1]))
        )
    apart = all(other.number != line.number + 1 for other in sheet.filled[:30])
    length = len(letters_of(line.text.strip()))
    return line.text.rstrip().endswith(":") or (length != tile and (len(own) > 1 or apart))


def _one_line(sheet: Sheet, line: Line, request: Request) -> list[Row] | None:
    """Rows on one line, as in `pers latg sine ters` or `ab/cd`."""
    rows = [letters_of(part) for cell in sheet.values(line) for part in cell.split("/")]
    rows = rows if _is_even(rows) else [_with_qu(row) for row in rows]
    if len(rows) < 2 or len(rows[0]) < 2 or not _is_even(rows):
        return None
    request.note("Read each group of letters on the line as a row.")
    return rows


def _rows(sheet: Sheet, lines: list[Line], request: Request) -> list[Row]:
    """The first reading under which the rows are equally long, or else the plainest."""
    split = [sheet.values(line) for line in lines]
    if sheet.separator:  # A spreadsheet's empty cells are holes, but commas alone pad nothing.
        cols = max(map(len, split))
        margins = (
            len(sheet.cells(line)) - len(row) for line, row in zip(lines, split, strict=True)
        )
        return [
            row + [""] * min(cols - len(row), more)
            for row, more in zip(split, margins, strict=True)
        ]
    rows = [letters_of(row[0]) if len(row) == 1 else row for row in split]
    if _is_even(rows):
        return rows
    if _is_even(joined := [_with_qu(row) for row in rows]):
        request.note("Read 'qu' as one tile.")
        return joined
    if any(len(row) == 1 for row in split) and _is_even(
        spaced := [letters_of(line.text) for line in lines]
    ):
        request.note("Read the spaces as holes.")
        return spaced
    return rows


def _with_qu(row: Row) -> Row:
    return re.findall("[qQ][uU]|.", row) if isinstance(row, str) else row


def _is_even(rows: Sequence[Row]) -> bool:
    return len(set(map(len, rows))) == 1


def _board(rows: Sequence[Row], name: Callable[[int], str]) -> Letters:
    lengths = list(map(len, rows))
    cols = max(dict.fromkeys(lengths), key=lengths.count)
    for index, length in enumerate(lengths):
        if length != cols:
            raise InputError(
                f"{name(index)} has {length} tile{'s' * (length != 1)}, but "
                f"{name(lengths.index(cols)).lower()} has {cols}; make the rows equally long, "
                "with # or . for a hole."
            )
    if not cols:
        raise InputError("The board is empty; give rows of letters.")
    tiles = list(chain.from_iterable(rows))
    check_letters(sum(map(len, tiles)), "board")
    return Letters(list(map(_HOLES.get, tiles, tiles)), cols)
