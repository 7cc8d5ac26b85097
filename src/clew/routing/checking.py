"""Checks a route in plain Python over `.neighbors`, sharing no move table with the engine."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from clew.errors import IllegalRoute, quote
from clew.mazes.base import Cost, Maze, Position, check_sum
from clew.mazes.board import Cell
from clew.mazes.directions import heading
from clew.mazes.graph import Graph
from clew.mazes.rotating import RotatingMaze
from clew.routing.notation import read_route


def checked_cost(maze: Maze, route: object, start: object, goal: object) -> Cost:
    """The cost of a route in any of its forms, if it is legal."""
    form, items = read_route(maze, route)
    if isinstance(maze, Graph):
        start, goal = _graph_ends(maze, items, start, goal)
    origin, goals = maze._one_start(start), maze._all_goals(goal)
    if isinstance(maze, RotatingMaze) and form == "intervals":
        end = _follow_intervals(maze, origin, items)
        return _arrive(end, goals, len(items) if any(items) else 0)
    path = _follow_moves(maze, origin, items) if form == "moves" else items
    _check_start(path[0], origin)
    if isinstance(maze, RotatingMaze):
        return _arrive(path[-1], goals, _fewest_intervals(maze, path))
    return _arrive(path[-1], goals, _path_cost(maze, path))


def _graph_ends(
    graph: Graph, path: Sequence[Position], start: object, goal: object
) -> tuple[object, object]:
    """A graph need have no ends, and then the route's own will do."""
    if not path:
        raise IllegalRoute("The route is empty; it must list at least its start.")
    for node in path:
        if not graph._has(node):
            raise IllegalRoute(f"The route visits {quote(node)}, which is not a node of the graph.")
    return (
        path[0] if start is None and graph.start is None else start,
        [path[-1]] if goal is None and not graph.goals else goal,
    )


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
        if not maze._integral:  # Python's integers cannot overflow.
            check_sum(total, costs[0], whole=False)
    return total


def _no_such_move(step: int, here: Position, there: Position) -> IllegalRoute:
    return IllegalRoute(
        f"Step {step} goes from {quote(here)} to {quote(there)}, which the maze does not allow."
    )


def _toward(here: Cell, direction: str, neighbors: Iterable[tuple[Cell, Cost]]) -> Cell | None:
    return next((cell for cell, _ in neighbors if heading(here, cell) == direction), None)


def _follow_moves(maze: Maze, start: Cell, moves: Sequence[str]) -> list[Cell]:
    path = [start]
    for step, direction in enumerate(moves, 1):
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


def _follow_intervals(maze: RotatingMaze, here: Cell, intervals: Sequence[list[str]]) -> Cell:
    for interval, moves in enumerate(intervals):
        visited = {here}
        for direction in moves:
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
