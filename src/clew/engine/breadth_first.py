"""Breadth-first search: the fewest moves, which is the least cost where prices are even."""

from clew.engine.frontiers import HEAD, LAG, TAIL, Line
from clew.engine.rules import Rule
from clew.engine.runtime import Kernel
from clew.engine.tree import EXHAUSTED, PAUSED, Goals, Tree


@Kernel
def breadth_first(
    rule: Rule, tree: Tree, queue: Line, goals: Goals, budget: int
) -> tuple[int, int]:
    head, tail = queue.cursors[HEAD], queue.cursors[TAIL]
    expanded = 0
    while budget > 0:
        if head == tail:
            return EXHAUSTED, expanded
        state = queue.states[head]
        head += 1
        expanded += 1
        if goals.include(state):
            return state, expanded
        spent = tree.costs[state]
        for direction in range(rule.degree(state)):
            child = rule.move(state, direction)
            if not tree.is_reached(child):
                tree.reach(child, state, spent + rule.price(state, direction, child, spent))
                queue.states[tail] = child
                tail += 1
        budget -= 1 + rule.degree(state)
    queue.cursors[HEAD], queue.cursors[TAIL], queue.cursors[LAG] = head, tail, head
    return PAUSED, expanded
