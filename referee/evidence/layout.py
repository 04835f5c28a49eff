"""How one wiki's page differs from what is read by default, and the TOML file that says so."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ...domain.board import COLOURS, SIZES
from ...domain.errors import MalformedError, quote, unknown
from ...domain.notation.names import checked, fold
from ..plain import read_plain
from .labels import LABELS, Label, Owner, Words, index, spelled, vocabulary, words

MAX_MB = 1
_SECTIONS = ("labels", "templates", "backgrounds", "editors")
_ROLES = ("square", "text", "nothing")
_TEMPLATES = {"square": "square", "user": "text", "u": "text"}
_CODES = {  # What CSS means by each colour's name, and the usual ways to paint nothing.
    "white": "ffffff f8f9fa transparent none inherit",
    "red": "ff0000",
    "green": "008000 00ff00 lime",
    "silver": "c0c0c0",
    "yellow": "ffff00",
    "turquoise": "40e0d0",
    "magenta": "ff00ff fuchsia",
    "orange": "ffa500",
    "purple": "800080",
    "black": "000000",
}
_BACKGROUNDS = {code: name for name, codes in _CODES.items() for code in (name, *codes.split())}


@dataclass(frozen=True)
class Layout:
    """Each table maps what the wiki says to what it means. `known` are the labels to look for."""

    labels: Mapping[str, str] = field(default_factory=dict)
    templates: Mapping[str, str] = field(default_factory=dict)
    backgrounds: Mapping[str, str] = field(default_factory=dict)
    editors: Mapping[str, str] = field(default_factory=dict)
    known: tuple[Label, ...] = LABELS

    def editor(self, name: str) -> str:
        """An editor's or roller's name as the page's rows spell it."""
        return self._editors.get(_title(name), name)

    def role(self, template: str) -> str | None:
        return self._templates.get(_title(template).removeprefix("template:"))

    def colour(self, said: str) -> str | None:
        """The colour that a background or a template's argument stands for."""
        return self._backgrounds.get(_code(said))

    def words(self, label: str) -> Words:
        """A label's words, with the layout's own put into the game's."""
        return words(self._translated(label))

    def enacted(self, label: str) -> tuple[Label, str | None] | None:
        """The enacted value, and Token, of just that name. Its words may mean other things too."""
        return self._enacted.get(frozenset(spelled(self._translated(label))))

    def _translated(self, label: str) -> str:
        text = " ".join(spelled(label))
        return self._phrase.sub(lambda found: self._labels[found[0]], text) if self.labels else text

    def label(self, owner: Owner, said: Words) -> Label | None:
        return self._index.get((owner, said))

    @cached_property
    def _index(self) -> dict[tuple[Owner, Words], Label]:
        return index(self.known)

    @cached_property
    def _enacted(self) -> dict[Words, tuple[Label, str | None]]:
        return {
            frozenset(spelled(f"{token or ''} {label.title}")): (label, token)
            for label in self.known
            if label.enacted
            for token in (SIZES if label.owner == "token" else (None,))
        }

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {" ".join(spelled(said)): meant for said, meant in self.labels.items()}

    @cached_property
    def _phrase(self) -> re.Pattern[str]:
        longest_first = sorted(self._labels, key=len, reverse=True)
        return re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)")

    @cached_property
    def _templates(self) -> dict[str, str]:
        given = self.templates.items()
        return _TEMPLATES | {_title(k).removeprefix("template:"): v.lower() for k, v in given}

    @cached_property
    def _backgrounds(self) -> dict[str, str]:
        return _BACKGROUNDS | {_code(code): name.lower() for code, name in self.backgrounds.items()}

    @cached_property
    def _editors(self) -> dict[str, str]:
        return {_title(editor): meeple for editor, meeple in self.editors.items()}


def _title(name: str) -> str:
    """A wiki takes an underscore in a name for a space."""
    return fold(name.replace("_", " ").strip())


@lru_cache(maxsize=256)
def _code(background: str) -> str:
    code = "".join(background.lower().split())
    if rgb := re.fullmatch(r"rgb\(([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})\)", code):
        return "".join(f"{int(part):02x}" for part in rgb.groups())
    if re.fullmatch("#[0-9a-f]{3}", code):
        return "".join(digit * 2 for digit in code[1:])
    return code.removeprefix("#")


def read_layout(
    path: str | os.PathLike[str],
    warn: Callable[[str], None],
    encoding: str | None = None,
    known: tuple[Label, ...] = LABELS,
) -> Layout:
    origin, text = os.fspath(path), read_plain(path, MAX_MB, warn, encoding)
    try:
        return _layout(tomllib.loads(text), known)
    except tomllib.TOMLDecodeError as error:
        hint = 'under a heading such as [labels], each line is like "Energy" = "Sprint"'
        raise MalformedError(f"{origin} is not TOML: {error}; {hint}") from None
    except MalformedError as error:
        raise MalformedError(f"{origin}: {error}") from None


def _layout(sections: dict[str, Any], known: tuple[Label, ...]) -> Layout:
    _require("section", sections, _SECTIONS)
    for section, entries in sections.items():
        if not isinstance(entries, dict):
            raise MalformedError(f"write [{section}] on a line of its own, above its entries")
        for said, meant in entries.items():
            if not (said.strip() and isinstance(meant, str) and meant.strip()):
                raise MalformedError(
                    f"{quote(said)} in [{section}] needs text in quotes on both sides of the ="
                )
    layout = Layout(**sections, known=known)
    meanings = sorted(words(" ".join(layout.labels.values())))
    _require("label", meanings, vocabulary(layout.known))
    _require("kind of template", map(str.lower, layout.templates.values()), _ROLES)
    _require("colour", map(str.lower, layout.backgrounds.values()), COLOURS)
    for meeple in layout.editors.values():
        checked(meeple)
    return layout


def _require(kind: str, given: Iterable[str], known: Iterable[str]) -> None:
    for word in given:
        if word not in known:
            raise MalformedError(unknown(kind, word, known))
