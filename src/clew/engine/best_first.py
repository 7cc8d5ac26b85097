"""Best-first search: Dijkstra's algorithm, A* and greedy search, by the priority alone."""

from typing import NamedTuple

from clew.engine.frontiers import EMPTY, Frontier
from clew.engine.guides import Guide
from clew.engine.rules import Rule
from clew.engine.runtime import Kernel, compiled_methods
from clew.engine.tree import EXHAUSTED, PAUSED, Goals, Tree


@compiled_methods
class Order(NamedTuple):
    """Which state to expand first. With a blind guide, A* is Dijkstra's algorithm."""

    guide: Guide
    cost_weight: int  # 1 for A*; 0 for greedy search, which forgets what it has spent.
    baseline: float  # The start's estimate, so that priorities begin at 0 as buckets need.

    def priority(self, state: int, cost: float) -> float:
        return self.cost_weight * cost + self.guide.estimate(state) - self.baseline


@Kernel
def best_first(
    order: Order, rule: Rule, tree: Tree, frontier: Frontier, goals: Goals, budget: int
) -> tuple[int, int]:
    expanded = 0
    while budget > 0:
        state = frontier.pop()
        if state == EMPTY:
            return EXHAUSTED, expanded
        budget -= 1
        if tree.is_closed(state):  # An entry from before the state's cost improved.
            continue
        tree.close(state)
        expanded += 1
        if goals.include(state):
            return state, expanded
        spent = tree.costs[state]
        for direction in range(rule.degree(state)):
            child = rule.move(state, direction)
            cost = spent + rule.price(state, direction, child, spent)
            if tree.improves(child, cost):
                tree.reach(child, state, cost)
                frontier.push(child, order.priority(child, cost))
        budget -= rule.degree(state)
    return PAUSED, expanded
