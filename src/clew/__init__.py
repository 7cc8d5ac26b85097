"""Shortest routes and distances in mazes, grids and graphs.

The names here are the public interface. Every module below this one is private.
"""

from clew.api import (
    check,
    count_paths,
    distances,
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

__all__ = [
    "ClewError",
    "Graph",
    "Grid",
    "IllegalRoute",
    "InputError",
    "JumpMaze",
    "LimitError",
    "Maze",
    "RotatingMaze",
    "Route",
    "WallMaze",
    "check",
    "count_paths",
    "distances",
    "load",
    "parse",
    "paths",
    "reachable",
    "sample_paths",
    "solve",
]
