"""The arguments that every command that reads a maze takes."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import click

from clew.api import load
from clew.formats.request import KINDS, typed_cell
from clew.mazes.base import Maze, Position
from clew.mazes.board import Board
from clew.mazes.grid import DIAGONAL_RULES

_OPTIONS = (
    click.argument("file"),
    click.option("--start", metavar="R,C", help="The start: a cell, or a graph's node."),
    click.option("--goal", metavar="R,C", multiple=True, help="A goal; of several, the cheapest."),
    click.option(
        "--kind",
        type=click.Choice(KINDS, case_sensitive=False),
        help="What a table of numbers is.",
    ),
    click.option(
        "--wall",
        help="What is a wall: characters for a drawing, or values such as 0,9 for a table.",
    ),
    click.option(
        "--diagonal",
        type=click.Choice(list(DIAGONAL_RULES), case_sensitive=False),
        help="When a grid allows a diagonal move: never, if both cells beside it are clear, "
        "if it cuts at most one corner, or always.",
    ),
    click.option("--directed", is_flag=True, help="A graph's edges go one way only."),
    click.option("--json", "as_json", is_flag=True, help="Write the result as one JSON object."),
)


def reads_maze(function: Callable[..., int]) -> Callable[..., int]:
    """Give a command the shared arguments, and call it with the maze that they describe."""

    @functools.wraps(function)
    def command(file: str, kind: str | None, goal: tuple[str, ...], **rest: Any) -> int:
        options = {name: rest.pop(name) for name in ("start", "wall", "diagonal", "directed")}
        source = sys.stdin.buffer if file == "-" else file
        return function(load(source, kind, goal=list(goal) or None, **options), **rest)

    wrapped: Callable[..., int] = command
    for option in reversed(_OPTIONS):
        wrapped = option(wrapped)
    return wrapped


def positions(maze: Maze, typed: tuple[str, ...], role: str) -> list[Position] | None:
    """The cells or nodes that a repeatable option names, or None if it was not given."""
    return [typed_cell(text, role) if isinstance(maze, Board) else text for text in typed] or None
