"""Reads a file of words."""

import re
from typing import Any

from clew.errors import InputError, quote
from clew.formats.files import read_file, refuse_binary
from clew.formats.request import Request
from clew.formats.sheet import tidy

_BETWEEN = re.compile(r"[,;\t]|  +")
_CODE = re.compile(r"""[\[({]\s*["']|^\s*'[^'\n]*'\s*(?:,|$)""", re.MULTILINE)
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_BULLET = re.compile(r"^[ \t]*(?:\d+[.)]|[-*•])[ \t]+", re.MULTILINE)
_PUNCTUATION = re.compile(r"[][(){}<>=:/*|#]")


def read_words(file: Any, request: Request) -> list[str]:
    """One word or phrase a line, or several with commas, semicolons, tabs or wide gaps between."""
    text = read_file(file, request)
    refuse_binary(text)
    text = tidy(text, request)
    if _CODE.search(text[:2000]):
        request.note("Took the dictionary's words from between quotes.")
        text = "\n".join(map("".join, _STRING.findall(text)))
    else:
        text = _BETWEEN.sub("\n", _BULLET.sub("", text).replace('"', ""))
    words = list(filter(None, map(str.strip, text.split("\n"))))
    if not words:
        raise InputError("The dictionary is empty; give a file with one word on each line.")
    if len(words) == 1 and " " in words[0]:
        request.note("Read the dictionary's one line as words with spaces between.")
        words = words[0].split()
    if odd := list(filter(_PUNCTUATION.search, words)):
        request.note(
            f"Kept the punctuation in {len(odd):,} of the dictionary's words, "
            f"such as {quote(odd[0])}, so they may not be found."
        )
    return words
