"""The `.map` files of the Moving AI benchmarks: a short header, then one character a cell."""

import re

from clew.errors import InputError, quote
from clew.formats.ends import block_ends, choose_ends
from clew.formats.request import Request
from clew.formats.sheet import MAX_TITLE_LINES, Line, Sheet, drop_titles
from clew.formats.symbols import FLOOR, UNKNOWN, WALL, Legend
from clew.limits import check_cells
from clew.mazes.base import Maze
from clew.mazes.grid import Grid
from clew.mazes.tables import first_cell

_HEADER = re.compile(r"\s*(type|height|width)\s+(\S{1,30})\s*", re.IGNORECASE)
_LEGEND = Legend([(".GSgs", FLOOR), ("@OTWotw", WALL)])


def _header(line: Line) -> re.Match[str] | None:
    return _HEADER.fullmatch(line.text[:200])


def detect(sheet: Sheet, request: Request) -> bool:
    top = sheet.filled[:MAX_TITLE_LINES]
    fields = {match[1].lower() for match in map(_header, top) if match}
    return len(fields) > 1 or (bool(fields) and any(_is_map_line(line) for line in top))


def _is_map_line(line: Line) -> bool:
    return line.text[:200].strip().lower() == "map"


def read(sheet: Sheet, request: Request) -> Maze:
    request.require_kind("a Moving AI map", "grid")
    lines = drop_titles(sheet.filled, lambda line: not _header(line), request)
    end = next((at for at, line in enumerate(lines) if not _header(line)), len(lines))
    fields = {match[1].lower(): match[2] for match in map(_header, lines[:end]) if match}
    height, width = _size(fields, "height"), _size(fields, "width")
    check_cells(height, width)
    if end == len(lines) or not _is_map_line(lines[end]):
        raise InputError(f"The line 'map' is missing after line {lines[end - 1].number}; add it.")
    lines = lines[end + 1 :]
    if len(lines) != height:
        raise InputError(
            f"The header gives a height of {height:,} but the map has {len(lines):,} rows; "
            "check that the file is whole."
        )
    rows = [line.text.strip() for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise InputError(
                f"The header gives a width of {width:,} but line {line.number} has {len(row):,} "
                "cells; check that the file is whole."
            )
    legend = Legend([(request.wall, WALL)], FLOOR) if request.wall else _LEGEND
    board = legend.board(rows, WALL)
    if board.max() == UNKNOWN:
        row_at, col = first_cell(board == UNKNOWN)
        raise InputError(
            f"The symbol {quote(rows[row_at][col])} at {row_at, col}, on line "
            f"{lines[row_at].number}, is not one of a Moving AI map's: . G S @ O T W."
        )
    if not request.wall and any("W" in row.upper() for row in rows):
        request.note("Read water, 'W', as wall.")
    if "diagonal" not in request.options:
        request.note("Diagonal moves may not cut corners, as that format has it.")
    if "type" in fields:
        request.meta["type"] = fields["type"]
    walls = board == WALL
    ends = choose_ends(request, [], [], block_ends(walls))
    summary = f"a Moving AI map of {height} × {width}"
    return request.build(Grid, summary, walls, diagonal="clear", **ends)


def _size(fields: dict[str, str], name: str) -> int:
    if name not in fields:
        raise InputError(f"The Moving AI header has no {name}; add a line such as '{name} 10'.")
    if not fields[name].isdecimal() or not int(fields[name]):
        raise InputError(f"The {name} {quote(fields[name])} is not a whole number above 0.")
    return int(fields[name])
