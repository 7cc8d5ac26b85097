"""Memory that searches reuse, so that a short search on a big maze costs only what it visits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.engine.frontiers import Buckets, Frontier, Heap, Line
from clew.engine.tree import Tree

# A bigger workspace is given back to the system after its search.
MAX_KEPT_STATES = 1 << 25

_NO_PARENTS = np.empty(0, np.int32)
_idle: list["Workspace"] = []


class Workspace:
    """The arrays of one search at a time. The system commits their pages on first use."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.frontiers: dict[str, Frontier] = {
            "line": Line.new(),
            "buckets": Buckets.new(),
            "whole heap": Heap.new(whole=True),
            "float heap": Heap.new(whole=False),
        }
        self._marks = np.zeros(size, np.uint8)
        self._parents = np.empty(size, np.int32)
        self._whole_costs = np.zeros(size, np.int64)
        self._float_costs = self._whole_costs.view(np.float64)
        self._stamp = -1
        self._marked = 0  # No state past this one has been marked since the last clearing.

    @classmethod
    def borrow(cls, size: int) -> "Workspace":
        """Take an idle workspace, or make one. Popping is atomic, so threads never share."""
        try:
            workspace = _idle.pop()
        except IndexError:
            return cls(size)
        return workspace if workspace.size >= size else cls(size)

    def give_back(self) -> None:
        if self.size <= MAX_KEPT_STATES:
            _idle.append(self)

    def route_tree(self, size: int, whole: bool) -> Tree:
        """An empty tree that records parents."""
        costs = self._whole_costs if whole else self._float_costs
        return Tree(self._marks, self._parents, costs, self._next_stamp(size))

    def field_tree(self, costs: NDArray[Any]) -> Tree:
        """An empty tree that records only costs, in the caller's array."""
        return Tree(self._marks, _NO_PARENTS, costs, self._next_stamp(len(costs)))

    def _next_stamp(self, size: int) -> int:
        self._stamp += 2
        if self._stamp == 255:
            self._marks[: self._marked] = 0
            self._stamp, self._marked = 1, 0
        self._marked = max(self._marked, size)
        return self._stamp
