"""Numbers written with a decimal comma, as spreadsheets save them in much of the world."""

import re

from clew.errors import InputError, quote
from clew.formats.request import Request
from clew.formats.sheet import Line, Sheet
from clew.formats.symbols import to_number
from clew.mazes.base import Cost

_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+(?:[eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def looks_numeric(cell: str) -> bool:
    return to_number(cell) is not None or bool(_DECIMAL_COMMA.fullmatch(cell))


class NumberReader:
    """Reads a sheet's numbers. `1,234` is refused unless another cell shows what commas mean."""

    def __init__(self, sheet: Sheet, request: Request) -> None:
        self._sheet = sheet
        self._request = request
        self._commas_are_points = False

    def __call__(self, cell: str, line: Line) -> Cost | None:
        if not _DECIMAL_COMMA.fullmatch(cell):
            return to_number(cell)
        if not self._commas_are_points:
            cells = (each for other in self._sheet.filled for each in self._sheet.cells(other))
            if all(_THOUSANDS.fullmatch(each) for each in filter(_DECIMAL_COMMA.fullmatch, cells)):
                raise InputError(
                    f"The comma in {quote(cell)} on line {line.number} could mark decimals or "
                    f"thousands; write {cell.replace(',', '.')} or {cell.replace(',', '')}."
                )
            self._commas_are_points = True
            self._request.note(f"Read commas in numbers, as in {quote(cell)}, as decimal points.")
        return to_number(cell.replace(",", "."))
