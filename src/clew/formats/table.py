"""Tables of numbers as text. `table_kinds.py` decides what kind of maze the numbers are."""

import re
from collections.abc import Callable
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import InputError, quote
from clew.formats import symbols
from clew.formats.decimals import NumberReader, looks_numeric
from clew.formats.request import Request
from clew.formats.sheet import Line, Sheet, drop_comments, drop_titles
from clew.formats.table_kinds import BLANK, MISSING, NAMED_WALL, Table, table_maze, wall_words
from clew.limits import check_cells
from clew.mazes.base import Maze

_SIGNS = {
    **{char: ord(char) for char in symbols.LETTERS + "#.*"},
    "%": ord("#"),
    "█": ord("#"),
    "": BLANK,
}


def _splitter(sheet: Sheet) -> Callable[[Line], list[str]]:
    """How to split a line into cells: at separators, or into single digits if there are none."""
    rows = [sheet.values(line) for line in sheet.sample]
    column = all(row and re.match(r"-\d|\d+\.\d+$|true|false", row[0], re.I) for row in rows)
    if sheet.separator or column or 2 * sum(len(row) > 1 for row in rows) >= len(rows):
        return sheet.values
    return lambda line: list(line.text.strip().rstrip(",;"))


def detect(sheet: Sheet, request: Request) -> bool:
    split = _splitter(sheet)
    cells = [cell for line in sheet.sample for cell in split(line) if cell]
    numbers = sum(map(looks_numeric, cells))
    signs = sum(cell.upper() in _SIGNS for cell in cells)
    if request.kind in ("costs", "walls", "jump", "rotating") and numbers:
        return True
    return 4 * numbers >= max(len(cells), 1) and 2 * (numbers + signs) >= len(cells)


def read(sheet: Sheet, request: Request) -> Maze:
    split = _splitter(sheet)
    width = max(len(split(line)) for line in sheet.filled[len(sheet.filled) // 2 :][-3:])
    lines = drop_comments(sheet.filled, request)
    lines = drop_titles(lines, lambda line: _is_title(line, split(line), width, lines), request)
    lines, labelled = _below_labels(lines, split, request)
    sheet.note_blank_lines(lines, request)
    if any(len(sheet.values(line)) < len(sheet.cells(line)) for line in lines[:3]):
        request.note("Skipped the empty cells at the ends of rows.")
    separated = split == sheet.values
    if not separated and width > 1:
        request.note("Read each digit as a cell.")

    reader = _RowReader(sheet, request)
    rows: list[tuple[NDArray[Any], bytes]] = []
    for row, line in enumerate(lines):
        digits = None if labelled else _single_digits(line.text, sheet.separator, separated)
        rows.append(
            (digits, b"") if digits is not None else reader(split(line)[labelled:], row, line)
        )
        check_cells(len(lines), len(rows[-1][0]))

    shape = (len(rows), max(len(numbers) for numbers, _ in rows))
    values = np.zeros(shape, np.result_type(*{numbers.dtype for numbers, _ in rows}))
    signs = np.zeros(shape, np.uint8)
    for row, (numbers, row_signs) in enumerate(rows):
        values[row, : len(numbers)] = numbers
        signs[row, : len(row_signs)] = np.frombuffer(row_signs, np.uint8)
        signs[row, len(numbers) :] = MISSING
    return table_maze(Table(values, signs), request)


def _is_title(line: Line, cells: list[str], width: int, lines: list[Line]) -> bool:
    """Whether the line is words or the table's size, rather than a row with a bad cell."""
    strange = [cell for cell in cells if cell.upper() not in _SIGNS and not looks_numeric(cell)]
    if not any(char.isalpha() for cell in strange for char in cell):
        below = str(sum(other.number > line.number for other in lines))
        size = re.split(r"[\s,;]+", line.text.strip(" \t,;")[:50])
        binary = all(set(other.text) <= set("01 \t,;") for other in lines[1:][-3:])
        is_size = sorted(size) == sorted([below, str(width)])
        return is_size and (width > 2 or (binary and below != "1"))
    if line.is_wordy and (len(cells) != width or 2 * len(strange) + (cells[0] in strange) > width):
        return True
    if len(cells) > 2 and "".join(cells).upper() == ascii_uppercase[: len(cells)]:
        return True
    return len(strange) > 1 and (len(cells) != width or not any(map(looks_numeric, cells)))


def _below_labels(
    lines: list[Line], split: Callable[[Line], list[str]], request: Request
) -> tuple[list[Line], int]:
    """Drop a first row that numbers the columns, as pandas writes; and count the label columns."""
    first = split(lines[0])
    numbering = [cell for cell in first if cell]
    for base in 0, 1:
        if len(lines) < 3 or numbering != [str(base + at) for at in range(len(numbering))]:
            continue
        rows = enumerate(map(split, lines[1:]), base)
        if all(len(cells) == len(numbering) + 1 and cells[0] == str(at) for at, cells in rows):
            request.note("Skipped the first row and column, which number the others.")
            return lines[1:], 1
    return lines, 0


def _single_digits(text: str, separator: str, separated: bool) -> NDArray[np.uint8] | None:
    """A row of one digit a cell, read without making a string of each."""
    text = text.strip(" ")
    for between in (separator or " ", separator + " ") if separated else ("",):
        digits = text[:: len(between) + 1]
        if digits.isascii() and digits.isdigit() and between.join(digits) == text:
            return np.frombuffer(digits.encode(), np.uint8) - ord("0")
    return None


class _RowReader:
    """Reads a row's cells as numbers, with a sign in place of each symbol."""

    def __init__(self, sheet: Sheet, request: Request) -> None:
        self._to_number = NumberReader(sheet, request)
        self._signs = _SIGNS | dict.fromkeys(wall_words(request), NAMED_WALL)

    def __call__(self, cells: list[str], row: int, line: Line) -> tuple[NDArray[Any], bytes]:
        # Whole rows of plain numbers are the usual case, and NumPy reads those fastest.
        with suppress(ValueError, OverflowError):
            try:
                return np.array(cells, np.int64), b""
            except ValueError:
                return np.array(cells, np.float64), b""
        signs = {cell: self._signs.get(cell.upper(), 0) for cell in dict.fromkeys(cells)}
        numbers = {cell: 0 if sign else self._to_number(cell) for cell, sign in signs.items()}
        for cell, number in numbers.items():
            if number is None:
                graph = ", or pass --kind graph (kind=) for edges" * (len(cells) in (2, 3))
                raise InputError(
                    f"The cell {quote(cell)} at {row, cells.index(cell)}, on line {line.number}, "
                    f"is not a number or a known symbol; correct it{graph}."
                )
        return np.array([numbers[cell] for cell in cells]), bytes(map(signs.__getitem__, cells))
