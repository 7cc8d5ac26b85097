"""Depth-first search: some route, found by following each way to its end."""

from clew.engine.frontiers import EMPTY, Line
from clew.engine.rules import Rule
from clew.engine.runtime import Kernel
from clew.engine.tree import EXHAUSTED, PAUSED, Goals, Tree


@Kernel
def depth_first(rule: Rule, tree: Tree, stack: Line, goals: Goals, budget: int) -> tuple[int, int]:
    expanded = 0
    while budget > 0:
        state = stack.pop()
        if state == EMPTY:
            return EXHAUSTED, expanded
        budget -= 1
        if tree.is_closed(state):
            continue
        tree.close(state)
        expanded += 1
        if goals.include(state):
            return state, expanded
        spent = tree.costs[state]
        # Pushed last, the first direction is taken first, as a recursive search would.
        for direction in range(rule.degree(state) - 1, -1, -1):
            child = rule.move(state, direction)
            if not tree.is_closed(child):
                tree.reach(child, state, spent + rule.price(state, direction, child, spent))
                stack.push(child, 0)
        budget -= rule.degree(state)
    return PAUSED, expanded
