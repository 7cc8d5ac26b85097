"""How the strands that cross a line on a flat board can be joined, as words of brackets.

Strands cannot cross, so two that are joined above the line are a `(` and its `)`. A strand
tied to the start or the goal is a `*`. Once both of those have been passed, the empty word
stands for a finished path.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

OPEN, CLOSE, STAR = 1, 2, 3

Shape: TypeAlias = tuple[int, int, int]  # A word's beginning: its depth, stars and nested stars.
Words: TypeAlias = NDArray[np.int8]  # One word a row, all of one length.
Pairs: TypeAlias = tuple[NDArray[np.int32], NDArray[np.int32]]  # Which words become which.


class Family(NamedTuple):
    """The words with so many stars."""

    stars: int
    nested: int  # How many may be in brackets. No strand goes round an end on the outside.


def _continuations(
    family: Family, depth: int, stars: int, nested: int
) -> Iterator[tuple[int, Shape]]:
    yield OPEN, (depth + 1, stars, nested)
    if depth:
        yield CLOSE, (depth - 1, stars, nested)
    if stars < family.stars and nested + (depth > 0) <= family.nested:
        yield STAR, (depth, stars + 1, nested + (depth > 0))


@cache
def word_counts(family: Family, longest: int) -> tuple[int, ...]:
    """How many words there are of each length, without listing them."""
    counts = [int(family.stars != 1)]
    prefixes = Counter({(0, 0, 0): 1})
    for _ in range(longest):
        longer: Counter[Shape] = Counter()
        for shape, count in prefixes.items():
            for _, after in _continuations(family, *shape):
                longer[after] += count
        prefixes = longer
        counts.append(sum(prefixes[0, family.stars, nested] for nested in range(3)))
    return tuple(counts)


class Vocabulary:
    """A family's words, numbered within each length, and what each change makes of them."""

    def __init__(self, family: Family, longest: int) -> None:
        self._codes = [np.zeros(word_counts(family, 0)[0], np.int64)]
        prefixes = {(0, 0, 0): [0]}
        for length in range(1, longest + 1):
            longer: defaultdict[Shape, list[int]] = defaultdict(list)
            for shape, codes in prefixes.items():
                for symbol, after in _continuations(family, *shape):
                    if after[0] + family.stars - after[1] <= longest - length:
                        longer[after] += [code << 2 | symbol for code in codes]
            prefixes = dict(longer)
            whole = [code for nested in range(3) for code in longer[0, family.stars, nested]]
            self._codes.append(np.sort(np.array(whole, np.int64)))
        self._words = [
            (codes[:, None] >> _shifts(length) & 3).astype(np.int8)
            for length, codes in enumerate(self._codes)
        ]
        self._mates = [_mates(words) for words in self._words]

    def opened(self, length: int, place: int) -> Pairs:
        """A new strand begins, with both of its ends on the line."""
        return self._find(np.insert(self._words[length], [place, place], [OPEN, CLOSE], axis=1))

    def joined(self, length: int, place: int) -> Pairs:
        """Two neighbouring strands meet, unless that would close a loop."""
        mates = self._mates[length].copy()
        each, left, right = np.arange(len(mates)), *self._mates[length].T[place : place + 2]
        mates[each, left], mates[each, right] = right, left
        words = np.delete(_spelt(mates), [place, place + 1], axis=1)
        before, after = self._find(words)
        no_loop = left[before] != place + 1
        return before[no_loop], after[no_loop]

    def started(self, length: int, place: int, later: "Vocabulary") -> Pairs:
        """A strand begins at the start or the goal."""
        return later._find(np.insert(self._words[length], place, STAR, axis=1))

    def ended(self, length: int, place: int, later: "Vocabulary") -> Pairs:
        """A strand ends at the start or the goal."""
        mates = self._mates[length].copy()
        mates[np.arange(len(mates)), self._mates[length][:, place]] = length
        return later._find(np.delete(_spelt(mates), place, axis=1))

    def _find(self, words: Words) -> Pairs:
        """The rows that are words of this family, and their numbers in it."""
        length = words.shape[1]
        known, codes = self._codes[length], words @ (1 << _shifts(length))
        numbers = np.searchsorted(known, codes)
        rows = np.flatnonzero(np.append(known, -1)[numbers] == codes)
        return rows.astype(np.int32), numbers[rows].astype(np.int32)


def _shifts(length: int) -> NDArray[np.int64]:
    return 2 * np.arange(length, dtype=np.int64)[::-1]


def _mates(words: Words) -> NDArray[np.int8]:
    """Where each strand's other end is. A star's is in a spare column, after the last."""
    count, length = words.shape
    mates = np.full((count, length + 1), length, np.int8)
    unclosed = np.zeros((count, length + 1), np.int8)
    depths = np.cumsum((words == OPEN).astype(np.int8) - (words == CLOSE), axis=1, dtype=np.int8)
    for place, (symbols, depth) in enumerate(zip(words.T, depths.T, strict=True)):
        opening, closing = np.flatnonzero(symbols == OPEN), np.flatnonzero(symbols == CLOSE)
        unclosed[opening, depth[opening] - 1] = place
        opener = unclosed[closing, depth[closing]]
        mates[closing, place], mates[closing, opener] = opener, place
    return mates


def _spelt(mates: NDArray[np.int8]) -> Words:
    length = mates.shape[1] - 1
    mates = mates[:, :length]
    closes, stars = mates < np.arange(length, dtype=np.int8), mates == length
    words: Words = OPEN + closes.view(np.int8) + 2 * stars.view(np.int8)
    return words
