"""Records a search by handing its kernel a tree and goals that take notes.

Kernels are compiled for each type of argument, so a search that is not recorded pays nothing.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.engine.frontiers import Frontier
from clew.engine.rules import Model, Rule
from clew.engine.runtime import compiled_methods
from clew.engine.tree import Goals, Tree


@compiled_methods
class _Notes(NamedTuple):
    """In order, each state that was reached, with its cost; or expanded, with -1."""

    states: NDArray[np.int32]
    values: NDArray[Any]
    length: NDArray[np.int64]

    def note(self, state: int, value: float) -> None:
        self.states[self.length[0]], self.values[self.length[0]] = state, value
        self.length[0] += 1


@compiled_methods
class _NotedTree(NamedTuple):
    tree: Tree
    costs: NDArray[Any]
    notes: _Notes

    def is_reached(self, state: int) -> bool:
        return self.tree.is_reached(state)

    def is_closed(self, state: int) -> bool:
        return self.tree.is_closed(state)

    def improves(self, state: int, cost: float) -> bool:
        return self.tree.improves(state, cost)

    def reach(self, state: int, parent: int, cost: float) -> None:
        self.tree.reach(state, parent, cost)
        self.notes.note(state, cost)

    def close(self, state: int) -> None:
        self.tree.close(state)


@compiled_methods
class _NotedGoals(NamedTuple):
    """A search asks about each state once, as it expands it."""

    goals: Goals
    notes: _Notes

    def include(self, state: int) -> bool:
        self.notes.note(state, -1)
        return self.goals.include(state)


class Record(NamedTuple):
    """A search's steps, and its entries: each time that it put a state on its frontier."""

    taken: NDArray[np.int32]  # Per step, the state expanded.
    states: NDArray[np.int32]  # Per entry, the start's first.
    costs: NDArray[Any]
    made: NDArray[np.int32]  # How many steps had begun when the entry was made.


class Recorder:
    """Stands in for a search's kernel, and runs it."""

    def __init__(self, kernel: Callable[..., tuple[int, int]], model: Model, start: int) -> None:
        self._kernel, self._model = kernel, model
        self._states = [np.array([start], np.int32)]
        self._values = [np.zeros(1, np.int64 if model.whole else np.float64)]

    def __call__(
        self, rule: Rule, tree: Tree, frontier: Frontier, goals: Goals, budget: int
    ) -> tuple[int, int]:
        room = budget + self._model.max_degree + 1
        states, values = np.empty(room, np.int32), np.empty(room, tree.costs.dtype)
        notes = _Notes(states, values, np.zeros(1, np.int64))
        noted = _NotedTree(tree, tree.costs, notes)
        outcome = self._kernel(rule, noted, frontier, _NotedGoals(goals, notes), budget)
        self._states.append(states[: notes.length[0]].copy())
        self._values.append(values[: notes.length[0]].copy())
        return outcome

    def record(self) -> Record:
        states, values = np.concatenate(self._states), np.concatenate(self._values)
        is_step = values < 0
        made = is_step.cumsum(dtype=np.int32)[~is_step]
        return Record(states[is_step], states[~is_step], values[~is_step], made)
