"""Reads text in whichever format it is in, telling the formats apart by content."""

import re

from clew.errors import InputError, quote
from clew.formats import char_map, edge_list, movingai, table
from clew.formats.files import check_size, refuse_binary
from clew.formats.literals import unwrap
from clew.formats.request import Request
from clew.formats.sheet import Sheet, numbered, tidy
from clew.mazes.base import Maze

# Each has `detect(sheet, request)` and `read(sheet, request)`. The first to detect it reads it.
FORMATS = (movingai, edge_list, table, char_map)


def read_text(text: str, request: Request, quoted: bool = False) -> Maze:
    """Read a file's text, or, if `quoted`, strings that were joined with one on each line."""
    check_size(len(text))
    refuse_binary(text)
    text = tidy(text, request)
    return read_sheet(unwrap(text, request) or Sheet(numbered(text), quoted=quoted), request)


def read_sheet(sheet: Sheet, request: Request) -> Maze:
    first = sheet.filled[0]
    if len(sheet.filled) == 1 and re.fullmatch(r"\S*\w\.(?:txt|csv|map|json)", first.text[:300]):
        raise InputError(
            f"{quote(first.text)} is a file's name, not a maze; read it with clew.load."
        )
    for reader in FORMATS:
        if reader.detect(sheet, request):
            maze: Maze = reader.read(sheet, request)
            return maze
    line = sheet.sample[0]
    raise InputError(
        f"Line {line.number}, {quote(line.text.strip())}, does not look like a maze; give a "
        "character map, a table of numbers, an edge list or a Moving AI map."
    )
