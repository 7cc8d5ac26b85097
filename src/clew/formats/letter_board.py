"""Reads a board of letters as people type it, or as a Python value."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from clew.errors import InputError, quote
from clew.formats.files import check_size, decode, read_file, refuse_binary
from clew.formats.letter_rows import Row, lines_and_rows, unframed
from clew.formats.literals import unwrap
from clew.formats.request import Request
from clew.formats.sheet import Sheet, numbered, tidy
from clew.limits import MAX_LETTERS, check_letters
from clew.words.spelling import letters_of
from clew.words.tiles import HOLE, Letters

_HOLES = dict.fromkeys(("#", ".", ""), HOLE)
_NOTHING = dict.fromkeys(("None", "null"), "")
_COMMAS = re.compile("[\uff0c\u3001\u060c]")  # Of Chinese, Japanese and Arabic.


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
    text = _COMMAS.sub(",", tidy(text, request).replace("…", "..."))
    if not re.search(r"""[^][\s,;|"']""", text):
        raise InputError("The board is empty; give rows of letters.")
    if re.fullmatch(r"\s*\S*\w\.(?:txt|csv|json)\s*", text[:300]):
        raise InputError(f"{quote(text)} is a file's name, not a board; pass a pathlib.Path.")
    sheet = None if quoted else unwrap(text, request)
    rows: list[Row]
    if sheet and sheet.separator == "," and sheet.lines[0].text.count(","):
        lines = sheet.lines  # Code says exactly what each cell is.
        rows = [[_NOTHING.get(cell, cell) for cell in sheet.cells(line)] for line in lines]
    else:
        sheet = sheet or Sheet(unframed(numbered(text), request), quoted=quoted)
        lines, rows = lines_and_rows(sheet, request)
    letters = _board(rows, lambda at: f"Row {at}" if quoted else f"Line {lines[at].number}")
    request.notes.insert(0, f"Read a board of {len(rows)} × {letters.cols} tiles.")
    return letters


def _board(rows: Sequence[Row], name: Callable[[int], str]) -> Letters:
    lengths = list(map(len, rows))
    cols = max(dict.fromkeys(lengths), key=lengths.count)
    for index, length in enumerate(lengths):
        if length != cols:
            raise InputError(
                f"{name(index)} has {length} tile{'s' * (length != 1)}, but "
                f"{name(lengths.index(cols)).lower()} has {cols}; make the rows equally long, "
                "with # or . for a hole, and keep any other text out."
            )
    if not cols:
        raise InputError("The board is empty; give rows of letters.")
    tiles = list(chain.from_iterable(rows))
    check_letters(sum(map(len, tiles)), "board")
    return Letters(list(map(_HOLES.get, tiles, tiles)), cols)
