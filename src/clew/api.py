"""The public functions: each turns what the user passed into a maze, then asks its question."""

import os
from typing import IO, Any

from numpy.typing import NDArray

from clew.formats.files import read_file
from clew.formats.reading import read_text
from clew.formats.request import Request
from clew.formats.values import read_value
from clew.mazes.base import Maze
from clew.routing.checking import checked_cost
from clew.routing.route import Route
from clew.routing.solving import best_route, distance_field, has_route


def solve(
    maze: Any, start: Any = None, goal: Any = None, *, algorithm: str = "auto"
) -> Route | None:
    """Find a cheapest route, or None if there is none. With several goals, the cheapest wins.

    `algorithm` is "auto", "bfs", "dijkstra" or "astar", or the inexact "dfs" or "greedy".

    >>> route = solve(["S.#", "#..", "#.E"])
    >>> route.cost, route.path[:2]
    (4, [(0, 0), (0, 1)])
    """
    return best_route(_as_maze(maze), start, goal, algorithm)


def reachable(maze: Any, start: Any = None, goal: Any = None) -> bool:
    """Whether any route leads from the start to a goal.

    >>> reachable("S#E")
    False
    """
    return has_route(_as_maze(maze), start, goal)


def distances(maze: Any, *, to: Any = None, source: Any = None) -> NDArray[Any]:
    """The least cost from every position `to` a place, or to every position from a `source`.

    Either may be several places, of which the nearest counts; the default is to the maze's
    goals. The array has the board's shape, or follows a graph's `.nodes`. -1 means no route.

    >>> distances(["S.#", "..E"]).tolist()
    [[3, 2, -1], [2, 1, 0]]
    """
    return distance_field(_as_maze(maze), to, source)


def check(maze: Any, route: Any, start: Any = None, goal: Any = None) -> int | float:
    """The cost of a route, which need not be the cheapest. Raises `IllegalRoute` if it is illegal.

    The route is a `Route`, a list of positions, a string of moves (one letter a move, unless
    spaces or commas separate them) or a rotating maze's list of intervals.

    >>> check(["S.#", "..E"], "ESE")
    3
    """
    return checked_cost(_as_maze(maze), route, start, goal)


def load(file: str | os.PathLike[str] | IO[Any], kind: str | None = None, **options: Any) -> Maze:
    """Read a maze from a path or an open file, whatever its format. `.notes` says how.

    `kind` settles what a table of numbers is. The options are the keywords of the maze's
    class, and `wall`, which says what is a wall.

    >>> load("examples/jump.txt", start=(9, 0)).kind
    'jump'
    """
    request = Request(kind, options)
    return read_text(read_file(file, request), request)


def parse(text: Any, kind: str | None = None, **options: Any) -> Maze:
    """Read a maze from text, a list of rows or an array, as `load` would from a file.

    >>> parse("1 5 1\\n1 1 1", kind="costs").costs.tolist()
    [[1, 5, 1], [1, 1, 1]]
    """
    return read_value(text, Request(kind, options))


def _as_maze(maze: Any) -> Maze:
    if isinstance(maze, Maze):
        return maze
    return load(maze) if isinstance(maze, os.PathLike) else parse(maze)
