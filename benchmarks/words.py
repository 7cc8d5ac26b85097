"""Times `find_words` beside a plain Python trie of dicts in one run, and verifies every answer.

A time is the least CPU time of five runs, taken in turns. clew is timed through its public
function, from the rows of letters to the number of words and their score.
"""

import argparse
import random
import string
import sys
from pathlib import Path

from timing import timed

import clew

POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
DENSE = ["pers", "latg", "sine", "ters"], ["geso", "rntr", "eaie", "slps"]
RUNS = 5


class DictTrie:
    """The usual recursive solver for 4 × 4 boards."""

    def __init__(self, words):
        self.root = {}
        for word in words:
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            node["$"] = word
        cells = [divmod(cell, 4) for cell in range(16)]
        self.around = [
            [n for n, (r, c) in enumerate(cells) if max(abs(r - row), abs(c - col)) == 1]
            for row, col in cells
        ]

    def solve(self, rows):
        letters, around, used, found = "".join(rows), self.around, [False] * 16, set()

        def visit(cell, node):
            if "$" in node:
                found.add(node["$"])
            used[cell] = True
            for other in around[cell]:
                if not used[other] and letters[other] in node:
                    visit(other, node[letters[other]])
            used[cell] = False

        for cell, letter in enumerate(letters):
            if letter in self.root:
                visit(cell, self.root[letter])
        return found, sum(POINTS[min(len(word), 8)] for word in found)


def in_turns(*jobs, runs=RUNS):
    """Each job's least CPU seconds."""
    rounds = [[timed(job, runs=1)[0] for job in jobs] for _ in range(runs)]
    return list(map(min, zip(*rounds, strict=True)))


def race(name, boards, lexicon, plain):
    def ours(read):
        for board in boards:
            read(clew.find_words(board, lexicon, moves="king", min_length=3))

    def theirs():
        for board in boards:
            plain.solve(board)

    for board in boards:
        found = clew.find_words(board, lexicon, moves="king", min_length=3)
        if (set(found), found.score) != plain.solve(board):
            sys.exit(f"clew is wrong on {board}.")
    reads = (lambda found: (len(found), found.score)), list, dict
    *mine, peer = in_turns(*(lambda read=read: ours(read) for read in reads), theirs)
    cells = [f"{each / len(boards) * 1e6:.0f} ({peer / each:.2g}×)" for each in mine]
    print(f"| {name} | {peer / len(boards) * 1e6:.0f} |", " | ".join(cells), "|", flush=True)


def random_board(chance, size, letters=string.ascii_lowercase):
    return ["".join(chance.choices(letters, k=size)) for _ in range(size)]


def near_dense(chance):
    """One of the best boards with one letter changed, so that no run repeats the last."""
    letters = list("".join(chance.choice(DENSE)))
    letters[chance.randrange(16)] = chance.choice("aeilnrst")
    return ["".join(letters[at : at + 4]) for at in range(0, 16, 4)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--dictionary",
        type=Path,
        default=Path(__file__).parents[2] / "shared" / "words" / "enable2k.txt",
        help="a file of lower-case words",
    )
    dictionary = parser.parse_args().dictionary
    if not dictionary.is_file():
        sys.exit(f"There is no {dictionary}; give --dictionary.")
    words = dictionary.read_text(encoding="utf-8").split()
    lexicon, plain = clew.Lexicon(words), DictTrie(word for word in words if len(word) >= 3)
    chance = random.Random(1)

    print("| µs a board | dict trie | clew: count and score | with the words | with every path |")
    print("|---" * 5 + "|")
    race("random 4 × 4", [random_board(chance, 4) for _ in range(2000)], lexicon, plain)
    race("`perslatgsineters`", [DENSE[0]] * 100, lexicon, plain)
    race("dense 4 × 4", [near_dense(chance) for _ in range(200)], lexicon, plain)

    loading, _ = timed(lambda: clew.Lexicon(words))
    print(f"\nA Lexicon of {len(words):,} words takes {loading:.2f} s.")
    boards = [random_board(chance, size) for size in (100, 1000)]
    for board in boards:
        found = clew.find_words(board, lexicon, moves="king")
        if any("".join(board[r][c] for r, c in path) != word for word, path in found.items()):
            sys.exit("A path does not spell its word.")
    jobs = (lambda each=each: clew.find_words(each, lexicon, moves="king") for each in boards)
    small, large = in_turns(*jobs, runs=3)
    print(f"Random 100²: {small:.3f} s; 1000²: {large:.2f} s, {large / small:.0f} times as long.")


if __name__ == "__main__":
    main()
