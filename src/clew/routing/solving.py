"""Asks the engine for routes and distances, in a maze's own terms."""

from typing import Any

from numpy.typing import NDArray

from clew.engine.guides import Guide
from clew.engine.rules import Model
from clew.engine.searches import ALGORITHMS, fastest_exact, find_costs, find_route
from clew.errors import InputError, quote
from clew.mazes.base import Maze
from clew.routing.route import Route

ALGORITHM_NAMES = ("auto", *ALGORITHMS)


def chosen_algorithm(model: Model, guide: Guide, algorithm: str) -> str:
    """The algorithm that a name stands for, if it suits the maze."""
    if not isinstance(algorithm, str) or algorithm not in ALGORITHM_NAMES:
        raise InputError(
            f"There is no algorithm {quote(algorithm)}; use one of {', '.join(ALGORITHM_NAMES)}."
        )
    if algorithm == "bfs" and not model.even:
        raise InputError(
            "The algorithm 'bfs' could miss the cheapest route, because this maze's moves "
            "differ in cost; use dijkstra, astar or auto."
        )
    return fastest_exact(model, guide) if algorithm == "auto" else algorithm


def best_route(maze: Maze, start: object, goal: object, algorithm: str) -> Route | None:
    """Run one algorithm from the start to the goals."""
    origin, goals = maze._one_start(start), maze._all_goals(goal)
    model, guide = maze._forward, maze._guide(goals)
    algorithm = chosen_algorithm(model, guide, algorithm)
    stops = [maze._state(position) for position in goals]
    found = find_route(model, guide, algorithm, maze._state(origin), stops)
    return None if found is None else Route(maze, found, algorithm)


def has_route(maze: Maze, start: object, goal: object) -> bool:
    """Whether there is any route."""
    origin, goals = maze._one_start(start), maze._all_goals(goal)
    model, guide = maze._forward, maze._guide(goals)
    # Uneven costs only slow down a search that does not care what it spends.
    algorithm = fastest_exact(model, guide) if model.even else "bfs"
    stops = [maze._state(position) for position in goals]
    return find_route(model, guide, algorithm, maze._state(origin), stops) is not None


def distance_field(maze: Maze, to: object, source: object) -> NDArray[Any]:
    """The least cost between each position and the nearest of some others."""
    backward = source is None
    if not backward and to is not None:
        raise InputError("Both --to (to=) and --source (source=) were given; use one of them.")
    if backward and to is None and not maze.goals:
        raise InputError(f"This {maze.kind} has no goal; give --to (to=) or --source (source=).")
    ends = maze._all_goals(to) if backward else maze._all_goals(source, "source")
    model = maze._backward if backward else maze._forward
    return maze._field(find_costs(model, maze._sources(ends, backward)), ends, backward)
