"""Checks a route in plain Python over `.neighbors`, sharing no move table with the engine."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

from clew.errors import IllegalRoute, InputError, quote
from clew.mazes.base import Cost, Maze, Position
from clew.mazes.board import Board, Cell, as_cell
from clew.mazes.directions import DELTAS, heading
from clew.mazes.graph import Graph
from clew.mazes.rotating import RotatingMaze
from clew.routing.route import Route


def checked_cost(maze: Maze, route: Any, start: object, goal: object) -> Cost:
    """The cost of a route in any of its forms, if it is legal."""
    if isinstance(route, Route):
        timed = route.intervals if isinstance(maze, RotatingMaze) else None
        route = route.path if timed is None else timed
    elif isinstance(route, str):
        route = _labels(maze, route) if isinstance(maze, Graph) else _moves(maze, route)
    elif isinstance(route, Iterable) and not isinstance(route, Set | Mapping | bytes):
        route = list(route)
    else:
        raise InputError(f"The route {quote(route)} is not a list of positions or moves.")
    if not isinstance(maze, Board):
        if not route:
            raise IllegalRoute("The route is empty; it must list at least its start.")
        # A graph need have no ends, and then any will do.
        origin = route[0] if start is None and maze.start is None else maze._one_start(start)
        goals = route[-1:] if goal is None and not maze.goals else maze._all_goals(goal)
        _check_start(route[0], origin)
        try:
            maze._checked(origin, "route's start")
        except InputError as error:
            raise IllegalRoute(str(error)) from None
        return _arrive(route[-1], goals, _path_cost(maze, route))

    origin, goals = maze._one_start(start), maze._all_goals(goal)
    if not all(isinstance(item, str) for item in route):
        path = [as_cell(item, "route's item") for item in route]
        _check_start(path[0], origin)
    elif isinstance(maze, RotatingMaze) and not isinstance(route, _Moves):
        end = _follow_intervals(maze, origin, route)
        return _arrive(end, goals, len(route) if any(map(str.strip, route)) else 0)
    else:
        path = _follow_moves(maze, origin, route)
    cost = (
        _fewest_intervals(maze, path) if isinstance(maze, RotatingMaze) else _path_cost(maze, path)
    )
    return _arrive(path[-1], goals, cost)


class _Moves(tuple[str, ...]):
    """Single moves, as opposed to a rotating maze's intervals."""


def _moves(maze: Maze, text: str) -> Sequence[str]:
    """Split a string into moves. On a rotating maze, commas separate intervals."""
    words = text.replace(",", " ").split()
    if isinstance(maze, RotatingMaze):
        if "," in text:
            return text.split(",")
        if len(words) > 1 and any(len(word) > 1 for word in words):
            return words
    return _Moves(words if "," in text or len(words) > 1 else text.strip())


def _labels(graph: Graph, text: str) -> list[str]:
    """Split a string into node labels, at the first kind of separator that leaves only nodes."""
    splits = [
        [label.strip() for label in re.split(separator, text.strip())]
        for separator in (r"(?!)", "->|→", ",", r"\s+", "-")
    ]
    known = (labels for labels in splits if all(map(graph._has, labels)))
    return next(known, None) or next((labels for labels in splits if labels[1:]), splits[0])


def _direction(move: str) -> str:
    if move.upper() not in DELTAS:
        raise InputError(f"The move {quote(move)} is not a direction; use {', '.join(DELTAS)}.")
    return move.upper()


def _check_start(first: Position, start: Position) -> None:
    if first != start:
        raise IllegalRoute(f"The route begins at {quote(first)}, not at the start {quote(start)}.")


def _arrive(last: Position, goals: Sequence[Position], cost: Cost) -> Cost:
    if last not in goals:
        wanted = f"the goal {quote(goals[0])}" if len(goals) == 1 else "any of the goals"
        raise IllegalRoute(f"The route ends at {quote(last)}, not at {wanted}.")
    return cost


def _path_cost(maze: Maze, path: Sequence[Position]) -> Cost:
    total: Cost = 0 if maze._integral else 0.0
    for step, (here, there) in enumerate(pairwise(path), 1):
        costs = [cost for position, cost in maze.neighbors(here) if position == there]
        if not costs:
            raise _no_such_move(step, here, there)
        total += costs[0]
    return total


def _no_such_move(step: int, here: Position, there: Position) -> IllegalRoute:
    return IllegalRoute(
        f"Step {step} goes from {quote(here)} to {quote(there)}, which the maze does not allow."
    )


def _toward(here: Cell, direction: str, neighbors: Iterable[tuple[Cell, Cost]]) -> Cell | None:
    return next((cell for cell, _ in neighbors if heading(here, cell) == direction), None)


def _follow_moves(maze: Board, start: Cell, moves: Sequence[str]) -> list[Cell]:
    path = [start]
    for step, direction in enumerate([_direction(move) for move in moves], 1):
        here = path[-1]
        if isinstance(maze, RotatingMaze):
            options = [option for turn in range(4) for option in maze.neighbors(here, turn)]
        else:
            options = maze.neighbors(here)
        there = _toward(here, direction, options)
        if there is None:
            raise IllegalRoute(
                f"Step {step} goes {direction} from {here}, which the maze does not allow."
            )
        path.append(there)
    return path


def _follow_intervals(maze: RotatingMaze, here: Cell, intervals: Sequence[str]) -> Cell:
    for interval, moves in enumerate(intervals):
        visited = {here}
        for direction in map(_direction, "".join(moves.split())):
            there = _toward(here, direction, maze.neighbors(here, interval))
            where = f"Interval {interval + 1} of {len(intervals)}"
            if there is None:
                raise IllegalRoute(f"{where} goes {direction} from {here}, through a wall.")
            if there in visited:
                raise IllegalRoute(f"{where} enters {there} twice, which the maze does not allow.")
            visited.add(there)
            here = there
    return here


def _fewest_intervals(maze: RotatingMaze, path: Sequence[Cell]) -> int:
    """The cost of a path that omits its waits, waiting only where it must."""
    interval, visited = 0, {path[0]}
    for step, (here, there) in enumerate(pairwise(path), 1):
        for _ in range(5):  # The same phase again allows a return to a visited cell.
            if there not in visited and (there, 0) in maze.neighbors(here, interval):
                break
            interval, visited = interval + 1, {here}
        else:
            raise _no_such_move(step, here, there)
        visited.add(there)
    return interval + 1 if len(path) > 1 else 0
