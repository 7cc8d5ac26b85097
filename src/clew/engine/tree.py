"""What a search remembers about each state, and what it is looking for."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.engine.runtime import Kernel, compiled_methods

# A search kernel returns the goal it found or one of these, and how many states it expanded.
EXHAUSTED = -1
PAUSED = -2

NO_PARENT = -1


@compiled_methods
class Tree(NamedTuple):
    """The best known way to each state that a search has reached.

    The arrays outlive the search and are not cleared: a mark below `stamp` is left over
    from an earlier one.
    """

    marks: NDArray[np.uint8]  # `stamp` once reached, `stamp + 1` once closed.
    parents: NDArray[np.int32]  # Empty when only the costs are wanted.
    costs: NDArray[Any]
    stamp: int

    def is_reached(self, state: int) -> bool:
        return bool(self.marks[state] >= self.stamp)

    def is_closed(self, state: int) -> bool:
        return bool(self.marks[state] > self.stamp)

    def improves(self, state: int, cost: float) -> bool:
        """Whether the state is new, or is open and this is a cheaper way to it."""
        # A sum rather than `and` and `or`, which would each be a branch to mispredict.
        return bool(self.marks[state] < self.stamp + (cost < self.costs[state]))

    def reach(self, state: int, parent: int, cost: float) -> None:
        self.marks[state] = self.stamp
        self.costs[state] = cost
        if len(self.parents):
            self.parents[state] = parent

    def close(self, state: int) -> None:
        self.marks[state] = self.stamp + 1


@compiled_methods
class Goals(NamedTuple):
    """The states at which a search stops."""

    states: NDArray[np.int64]  # In order.
    least: int
    most: int

    def include(self, state: int) -> bool:
        # One branch that nearly always goes the same way: is it outside least..most?
        if (state - self.least) | (self.most - state) < 0:
            return False
        low, high = 0, len(self.states) - 1
        while low < high:
            middle = (low + high) >> 1
            if self.states[middle] < state:
                low = middle + 1
            else:
                high = middle
        return bool(self.states[low] == state)


@Kernel
def retrace(
    parents: NDArray[np.int32], state: int, trail: NDArray[np.int32], budget: int
) -> tuple[int, int]:
    """Write a state and its ancestors to `trail`. Returns the next one, and how many it wrote."""
    length = 0
    while state != NO_PARENT and length < budget:
        trail[length] = state
        state = parents[state]
        length += 1
    return state, length
