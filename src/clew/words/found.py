"""The answer to `find_words`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from numpy.typing import NDArray

from clew.mazes.board import Cell
from clew.words.all_words import Search
from clew.words.lexicon import Lexicon


class Found(Mapping[str, list[Cell]]):
    """The words on a board, as they were spelt and in the order given, each with one path.

    >>> import clew
    >>> found = clew.find_words(["ca", "st"], ["Cats", "cast", "at"])
    >>> dict(found), found.score
    ({'Cats': [(0, 0), (0, 1), (1, 1), (1, 0)], 'at': [(0, 1), (1, 1)]}, 1)
    """

    __slots__ = ("_lexicon", "_nodes", "_score", "_search", "_words")

    def __init__(
        self,
        lexicon: Lexicon,
        nodes: NDArray[Any],
        score: int,
        search: Search | Callable[[], Search],
    ) -> None:
        self._lexicon, self._nodes, self._score, self._search = lexicon, nodes, score, search
        self._words: dict[str, int] | None = None

    @property
    def score(self) -> int:
        """The words' points in Boggle. Spellings of one word count once."""
        return self._score

    def _index(self) -> dict[str, int]:
        if self._words is None:
            words, numbers = self._lexicon._spelt(self._nodes)
            self._words = dict(zip(words, self._lexicon._ends[numbers].tolist(), strict=True))
        return self._words

    def __getitem__(self, word: str) -> list[Cell]:
        node, search = self._index()[word], self._search
        if not isinstance(search, Search):
            search = self._search = search()
        return search.path(node)

    def __contains__(self, word: object) -> bool:
        return word in self._index()

    def __iter__(self) -> Iterator[str]:
        return iter(self._words or self._lexicon._spelt(self._nodes)[0])

    def __len__(self) -> int:
        return len(self._index() if self._lexicon._has_variants else self._nodes)

    def __repr__(self) -> str:
        return f"<Found {len(self):,} word{'s' * (len(self) != 1)}, score {self.score:,}>"
