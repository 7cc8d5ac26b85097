"""The public functions: each turns what the user passed into a maze, then asks its question."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from typing import IO, Any

from numpy.typing import NDArray

from clew.analysis.report import Analysis
from clew.analysis.targets import mean_costs
from clew.counting.jobs import checked_resources
from clew.counting.questions import Paths
from clew.drawing.picture import MazePicture, Picture, WordPicture
from clew.drawing.trace import Trace
from clew.errors import InputError
from clew.formats.files import read_file
from clew.formats.letter_board import read_letters
from clew.formats.reading import read_text
from clew.formats.request import Request
from clew.formats.values import read_value
from clew.mazes.base import Maze
from clew.routing.checking import checked_cost
from clew.routing.route import Route
from clew.routing.solving import best_route, distance_field, has_route
from clew.words.found import Found
from clew.words.questions import every_word, one_word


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


def trace(
    maze: Any,
    start: Any = None,
    goal: Any = None,
    *,
    algorithm: str = "auto",
    exhaust: bool = False,
) -> Trace:
    """The steps of the search that `solve` runs. With `exhaust`, it goes on past the goal.

    >>> [step.position for step in trace(["S.", ".E"], algorithm="bfs")]
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    return Trace(_as_maze(maze), start, goal, algorithm, bool(exhaust))


def analyze(maze: Any) -> Analysis:
    """Facts about a maze's routes and shape, each worked out on first use.

    >>> analyze(["S.#", "#.E"]).perfect
    True
    """
    return Analysis(_as_maze(maze))


def rank_targets(
    maze: Any, *, threads: int | None = None, progress: Callable[[int, int], object] | None = None
) -> NDArray[Any]:
    """For each position, the mean cost from all the others that reach it, or NaN if none does.

    >>> rank_targets("S.E#").tolist()
    [[1.5, 1.0, 1.5, nan]]
    """
    return mean_costs(_as_maze(maze), threads, progress)


def draw(maze: Any, route: Any = None, *, heat: Any = None) -> Picture:
    """A picture of a maze, with a route and the colours of `distances` or `rank_targets` on it.

    Given a board of letters and what `find_word` or `find_words` found, it shows the words.

    >>> print(draw("S.#\\n#.E", solve("S.#\\n#.E")))
    S*#
    #*E
    """
    if route is None or isinstance(route, Route) or isinstance(maze, Maze):
        return MazePicture(_as_maze(maze), route, heat)
    if heat is not None:
        raise InputError("A board of letters has no heat map; drop heat=, or give a Route.")
    return WordPicture(read_letters(maze), route)


def count_paths(
    maze: Any,
    start: Any = None,
    goal: Any = None,
    *,
    only: str | None = None,
    max_memory: float | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """The exact number of paths that visit no position twice and end at the first goal they enter.

    `only` is "shortest" for the cheapest, or "hamiltonian" for those that visit every open
    position. A count that needs more than `max_memory` (bytes, or text such as "2GB"; by
    default most of what is free) raises `LimitError`. `threads` defaults to one a core.
    An `executor` runs the count's independent parts, each with its own budget.

    >>> count_paths(["....", ".#..", "...."])
    7
    """
    resources = checked_resources(threads, max_memory)
    return Paths(_as_maze(maze), start, goal, only).count(resources, executor, progress)


def paths(
    maze: Any, start: Any = None, goal: Any = None, *, only: str | None = None
) -> Iterator[Route]:
    """Each path that `count_paths` counts, found only when it is asked for.

    >>> ["".join(route.moves) for route in paths(["S..", "..E"], only="shortest")]
    ['EES', 'ESE', 'SEE']
    """
    return Paths(_as_maze(maze), start, goal, only).listed()


def sample_paths(
    maze: Any,
    n: int,
    start: Any = None,
    goal: Any = None,
    *,
    only: str | None = None,
    seed: int | None = None,
    max_memory: float | str | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Route]:
    """Draw `n` of the paths that `count_paths` counts, exactly uniformly and with replacement.

    The same seed gives the same paths. The list is empty if there is no path.

    >>> [route.steps for route in sample_paths(["S..", "...", "..E"], 2, only="hamiltonian")]
    [8, 8]
    """
    resources = checked_resources(threads, max_memory)
    return Paths(_as_maze(maze), start, goal, only).sampled(n, seed, resources, progress)


def find_word(
    letters: Any, word: str, *, moves: str = "orthogonal", max_steps: int | None = None
) -> list[tuple[int, int]] | None:
    """The cells that spell a word on a board of letters, using none twice; or None.

    `moves` is "orthogonal" (4 neighbours), "king" (8, as in Boggle) or "line" (straight, in 8
    directions). A search that `max_steps` does not settle raises `LimitError`.

    >>> find_word([["Qu", "i"], ["#", "t"]], "quit")
    [(0, 0), (0, 1), (1, 1)]
    """
    return one_word(read_letters(letters), word, moves, max_steps)


def find_words(
    letters: Any,
    words: Iterable[str],
    *,
    moves: str = "orthogonal",
    min_length: int = 1,
    max_steps: int | None = None,
) -> Found:
    """Those of some words that are on a board of letters, each with its path, and their score.

    To search many boards, pass a `Lexicon` as the words.

    >>> list(find_words(["ca", "st"], ["cat", "cast", "dog"], moves="king"))
    ['cat', 'cast']
    """
    return every_word(read_letters(letters), words, moves, min_length, max_steps)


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
