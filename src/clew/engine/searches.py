"""Picks the kernel and frontier for an algorithm, and runs them in slices until they finish."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.engine.best_first import Order, best_first
from clew.engine.breadth_first import breadth_first
from clew.engine.depth_first import depth_first
from clew.engine.frontiers import MAX_BUCKET_PRICE
from clew.engine.guides import Blind, Guide
from clew.engine.recording import Record, Recorder
from clew.engine.rules import Model
from clew.engine.runtime import policy
from clew.engine.tree import EXHAUSTED, NO_PARENT, PAUSED, Goals, Tree, retrace
from clew.engine.workspace import Workspace
from clew.engine.zero_one import zero_one


class Plan(NamedTuple):
    """A search kernel, and the name of its frontier in a workspace."""

    kernel: Callable[..., tuple[int, int]]
    frontier: str
    order: Order | None = None  # The priorities of a best-first search.


class Found(NamedTuple):
    """A route, as the engine sees it."""

    states: NDArray[np.int32]
    cost: float
    expanded: int


def _heap(model: Model) -> str:
    return "whole heap" if model.whole else "float heap"


def _astar(model: Model, guide: Guide, start: int) -> Plan:
    small = model.whole and model.highest <= MAX_BUCKET_PRICE
    return _best_first(Order(guide, 1, guide.estimate(start)), "buckets" if small else _heap(model))


def _best_first(order: Order, frontier: str) -> Plan:
    return Plan(partial(best_first, order), frontier, order)


def _dijkstra(model: Model, guide: Guide, start: int) -> Plan:
    # On even prices, a queue is already in order of cost.
    return Plan(breadth_first, "line") if model.even else _astar(model, Blind(), start)


ALGORITHMS: dict[str, Callable[[Model, Guide, int], Plan]] = {
    "bfs": lambda model, guide, start: Plan(breadth_first, "line"),
    "dijkstra": _dijkstra,
    "astar": _astar,
    "dfs": lambda model, guide, start: Plan(depth_first, "line"),
    "greedy": lambda model, guide, start: _best_first(Order(guide, 0, 0), _heap(model)),
}
EXACT = frozenset({"bfs", "dijkstra", "astar"})


def fastest_exact(model: Model, guide: Guide) -> str:
    """Name the algorithm that "auto" stands for."""
    blind = isinstance(guide, Blind)
    if model.even and (blind or model.winding):
        return "bfs"
    return "dijkstra" if blind else "astar"


def find_route(
    model: Model, guide: Guide, algorithm: str, start: int, goals: Sequence[int]
) -> Found | None:
    """Search from a state until one of the goals is expanded."""
    plan = ALGORITHMS[algorithm](model, guide, start)
    workspace = Workspace.borrow(model.size)
    tree = workspace.route_tree(model.size, model.whole)
    goal, expanded = _run(plan, model, workspace, tree, [start], _stops(model, goals))
    found = None
    if goal != EXHAUSTED:
        found = Found(route_to(goal, tree.parents, expanded), tree.costs.item(goal), expanded)
    workspace.give_back()
    return found


def find_costs(model: Model, sources: Sequence[int]) -> NDArray[Any]:
    """The least cost of every state from its nearest source, or -1 where there is no route."""
    plan = _dijkstra(model, Blind(), sources[0])
    if model.whole and model.highest <= 1 and not model.even:
        plan = Plan(zero_one, "line")
    costs = np.full(model.size, -1, np.int64 if model.whole else np.float64)
    workspace = Workspace.borrow(model.size)
    _run(plan, model, workspace, workspace.field_tree(costs), sources, _stops(model, ()))
    workspace.give_back()
    return costs


def record_search(
    model: Model, guide: Guide, algorithm: str, start: int, goals: Sequence[int]
) -> tuple[Record, Order | None]:
    """The steps that `find_route` takes, and the priorities by which it chooses them, if any."""
    plan = ALGORITHMS[algorithm](model, guide, start)
    recorder, workspace = Recorder(plan.kernel, model, start), Workspace.borrow(model.size)
    tree = workspace.route_tree(model.size, model.whole)
    _run(plan._replace(kernel=recorder), model, workspace, tree, [start], _stops(model, goals))
    workspace.give_back()
    return recorder.record(), plan.order


def _stops(model: Model, goals: Sequence[int]) -> Goals:
    ordered = sorted(goals) or [model.size]  # That is no state.
    return Goals(np.array(ordered, np.int64), ordered[0], ordered[-1])


def _run(
    plan: Plan, model: Model, workspace: Workspace, tree: Tree, sources: Sequence[int], goals: Goals
) -> tuple[int, int]:
    frontier = workspace.frontiers[plan.frontier]
    frontier.clear()
    frontier = frontier.with_room(len(sources))
    for source in sources:
        tree.reach(source, NO_PARENT, 0)
        frontier.push(source, 0)
    outcome, expanded = PAUSED, 0
    while outcome == PAUSED:
        budget = policy.budget(model.size)
        frontier = frontier.with_room(budget + model.max_degree)
        outcome, more = plan.kernel(model.rule, tree, frontier, goals, budget)
        expanded += more
    workspace.frontiers[plan.frontier] = frontier
    return outcome, expanded


def route_to(state: int, parents: NDArray[np.int32], longest: int) -> NDArray[np.int32]:
    """The states from the root of a search's tree to this one."""
    trail = np.empty(longest, np.int32)
    length = 0
    while state != NO_PARENT:
        state, more = retrace(parents, state, trail[length:], policy.budget(longest))
        length += more
    return trail[length - 1 :: -1].copy()
