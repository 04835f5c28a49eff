"""The referee's messages as a page should say them, with no flag or folder in them."""

import re
from typing import Literal

from ...api import BoardgamiaError, NotFoundError, StorageError

Kind = Literal["input", "unreachable", "refused", "missing", "browser", "internal"]

_LAYOUT = "the Layout section of the referee page"
_FOR_A_PAGE = {
    r"(?<!\S)/\S*/(?:given/\d+|game-\w+)/": "",
    r"pasted rolls\.tsv:(\d+)": r"line \1 of the pasted rolls",
    r"pasted rolls\.tsv": "the pasted rolls",
    r"^--with: ": "",
    r"--with takes (.*); add (.*) to the transcript afterwards": r"the referee writes \1, not \2",
    r"in --with": "in the referee's lines",
    r"run `boardgamia impact [^`]*`": "try that ruling",
    r"give that part with --rolls": "paste that part too",
    r"choose one with --page": "export only the game's",
    r" with --page": "",
    r", or name its --encoding": "",
    r"name its --encoding": "save it as UTF-8",
    r"name it with --db, and a game in it": "drop a game's transcript or log instead",
    r"(?<= )(?:a --layout file|layout\.toml)(?!:)": _LAYOUT,
    r"run this again|upgrade to read it": "load the page again",
    r"give a file from": "drop a file from",
}


def for_a_page(message: str) -> str:
    for pattern, replacement in _FOR_A_PAGE.items():
        message = re.sub(pattern, replacement, message)
    return message


def kind_of(error: BoardgamiaError) -> Kind:
    if isinstance(error, StorageError):
        is_refusal = " refused" in str(error) and "log in with a browser" in str(error)
        return "refused" if is_refusal else "unreachable"
    return "missing" if isinstance(error, NotFoundError) else "input"
