"""Shortest routes, distances and path counts in mazes and graphs, and words on letter boards.

The names here are the public interface. Every module below this one is private.
"""

from clew.analysis.report import Analysis
from clew.api import (
    analyze,
    check,
    count_paths,
    distances,
    draw,
    find_word,
    find_words,
    load,
    parse,
    paths,
    rank_targets,
    reachable,
    sample_paths,
    solve,
    trace,
)
from clew.drawing.picture import Picture
from clew.drawing.trace import Trace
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
    "Analysis",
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
    "Picture",
    "RotatingMaze",
    "Route",
    "Trace",
    "WallMaze",
    "analyze",
    "check",
    "count_paths",
    "distances",
    "draw",
    "find_word",
    "find_words",
    "load",
    "parse",
    "paths",
    "rank_targets",
    "reachable",
    "sample_paths",
    "solve",
    "trace",
]
