"""Finding words."""

from collections.abc import Iterable
from typing import Any

from clew.formats.letter_board import read_letters
from clew.words.found import Found
from clew.words.questions import every_word, one_word


def find_word(
    letters: Any, word: str, *, moves: str = "orthogonal", max_steps: int | None = None
) -> list[tuple[int, int]] | None:
    """The cells that spell a word on a board of letters, using none twice; or None.

    `moves` is "orthogonal" (4 neighbours), "king" (8, as in Boggle) or "line" (straight, in 8
    directions). A search that `max_steps` does not settle raises `LimitError`.

    >>> find_word([["Qu", "i"], ["#", "t"]], "quit")
    [(0, 0), (0, 1), (1, 1)]
    """
    return one_word(read_letters(letters), word, moves, max_steps)


def find_words(
    letters: Any,
    words: Iterable[str],
    *,
    moves: str = "orthogonal",
    min_length: int = 1,
    max_steps: int | None = None,
) -> Found:
    """Those of some words that are on a board of letters, each with its path, and their score.

    To search many boards, pass a `Lexicon` as the words.

    >>> list(find_words(["ca", "st"], ["cat", "cast", "dog"], moves="king"))
    ['cat', 'cast']
    """
    return every_word(read_letters(letters), words, moves, min_length, max_steps)
