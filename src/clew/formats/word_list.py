"""Reads a file of words."""

import re
from typing import Any

from clew.errors import InputError
from clew.formats.files import read_file, refuse_binary
from clew.formats.literals import unwrap
from clew.formats.request import Request
from clew.formats.sheet import tidy

_BETWEEN = re.compile(r"[,;\t]|  +")


def read_words(file: Any, request: Request) -> list[str]:
    """One word or phrase a line, or several with commas, semicolons, tabs or wide gaps between."""
    text = read_file(file, request)
    refuse_binary(text)
    text = tidy(text, request)
    if re.match(r"[^\n[]*\[\s*[\"']", text) and (sheet := unwrap(text, request)):
        text = "\n".join(line.text for line in sheet.lines)
    text = _BETWEEN.sub("\n", text.replace('"', ""))
    words = list(filter(None, map(str.strip, text.split("\n"))))
    if not words:
        raise InputError("The dictionary is empty; give a file with one word on each line.")
    if len(words) == 1 and " " in words[0]:
        request.note("Read the dictionary's one line as words with spaces between.")
        return words[0].split()
    return words
