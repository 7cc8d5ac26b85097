"""Shortest routes, distances and path counts in mazes and graphs, and words on letter boards.

The names here are the public interface. Every module below this one is private.
"""

from clew.api import (
    check,
    count_paths,
    distances,
    find_word,
    find_words,
    load,
    parse,
    paths,
    reachable,
    sample_paths,
    solve,
)
from clew.errors import ClewError, IllegalRoute, InputError, LimitError
from clew.mazes.base import Maze
from clew.mazes.graph import Graph
from clew.mazes.grid import Grid
from clew.mazes.jump import JumpMaze
from clew.mazes.rotating import RotatingMaze
from clew.mazes.walls import WallMaze
from clew.routing.route import Route
from clew.words.found import Found
from clew.words.lexicon import Lexicon

__all__ = [
    "ClewError",
    "Found",
    "Graph",
    "Grid",
    "IllegalRoute",
    "InputError",
    "JumpMaze",
    "Lexicon",
    "LimitError",
    "Maze",
    "RotatingMaze",
    "Route",
    "WallMaze",
    "check",
    "count_paths",
    "distances",
    "find_word",
    "find_words",
    "load",
    "parse",
    "paths",
    "reachable",
    "sample_paths",
    "solve",
]
