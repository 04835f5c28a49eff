"""How one wiki's page differs from what is read by default, and the TOML file that says so."""

import re
from collections.abc import Iterable, Mapping
from colorsys import rgb_to_hls
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import tomli

from ....domain.board import COLOURS, SIZES
from ....domain.errors import MalformedError, nearest, quote, unknown
from ....domain.notation.names import checked, fold
from ....domain.rules.ruleset import Ruleset
from .labels import LABELS, Label, Owner, Words, enacted_labels, index, spelled, vocabulary, words
from .markup.templates import NOTHING, SQUARE

_SECTIONS = ("labels", "templates", "backgrounds", "editors")
_ROLES = {SQUARE: SQUARE, NOTHING: NOTHING, "text": "{1}"}
_TEMPLATES = {"square": SQUARE, "user": "{1}", "u": "{1}", "nowrap": "{1}", "=": "&#61;"}
_SHOWN_WORDS = {*COLOURS, "open", "closed", "yes", "no", "none", "idle"}
_TOKENS = {token[0]: token for token in SIZES} | {"med": "medium"}
_INITIAL = re.compile(r"^s\b|\b(?:m|med|b)\b|(?<=^kittens )s$")  # Other times, s is a possessive.
_PIECE = re.compile(r"[^\W_]+|[\u2190-\u2bff\U0001f000-\U0001faff]")  # A word or a pictograph.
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
_HUES = {  # The angle on the colour wheel at which each ends.
    "red": 15,
    "orange": 45,
    "yellow": 70,
    "green": 160,
    "turquoise": 230,
    "purple": 290,
    "magenta": 340,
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

    def shows(self, template: str) -> str | None:
        """`square`, `nothing` or a pattern such as `{1}: {2}`; None for an unknown template."""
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
        text = _pieces(label)
        return self._phrase.sub(lambda found: self._labels[found[0]], text) if self.labels else text

    def stacked(self, headers: list[str]) -> Words:
        """The words of a column's stacked headers, which a label may name together or singly."""
        if _pieces(title := " ".join(headers)) in self._labels:
            return self.words(title)
        texts = (_INITIAL.sub(lambda m: _TOKENS[m[0]], self._translated(h)) for h in headers)
        return frozenset().union(*map(words, texts))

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
        return {_pieces(said): meant for said, meant in self.labels.items()}

    @cached_property
    def _phrase(self) -> re.Pattern[str]:
        longest_first = sorted(self._labels, key=len, reverse=True)
        return re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)")

    @cached_property
    def _templates(self) -> dict[str, str]:
        return _TEMPLATES | {
            _title(name).removeprefix("template:"): _ROLES.get(shows.lower(), shows)
            for name, shows in self.templates.items()
        }

    @cached_property
    def _backgrounds(self) -> dict[str, str]:
        return _BACKGROUNDS | {_code(code): name.lower() for code, name in self.backgrounds.items()}

    @cached_property
    def _editors(self) -> dict[str, str]:
        return {_title(editor): meeple for editor, meeple in self.editors.items()}


@lru_cache(maxsize=1024)
def _pieces(label: str) -> str:
    return " ".join(_PIECE.findall(label.casefold()) or label.split())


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


def likest_colour(said: str) -> str:
    """The colour of the game that a code or a word most resembles."""
    if not re.fullmatch("[0-9a-f]{6}", code := _code(said)):
        return next((c for c in COLOURS if c in code), None) or nearest(code, COLOURS) or "white"
    hue, light, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(code)))
    if saturation < 0.2 or not 0.1 < light < 0.95:
        return "black" if light < 0.3 else "silver" if light < 0.88 else "white"
    return next((name for name, end in _HUES.items() if hue * 360 < end), "red")


def layout_of(text: str, origin: str, rules: Ruleset) -> Layout:
    """The layout in a file's text, knowing the labels of whatever those rules track."""
    known = (*LABELS, *enacted_labels(rules))
    try:
        return _layout(_sections(text), known)
    except tomli.TOMLDecodeError as error:
        hint = 'under a heading such as [labels], each line is like "Energy" = "Sprint"'
        raise MalformedError(f"{origin} is not TOML: {error}; {hint}") from None
    except MalformedError as error:
        raise MalformedError(f"{origin}: {error}") from None


def _sections(text: str) -> dict[str, Any]:
    """A section may come more than once, so that a warning's lines can be pasted at the end."""
    sections: dict[str, Any] = {}
    lines = 0
    for part in re.split(r"(?m)^(?=[ \t]*\[\w+\])", text):
        for name, entries in tomli.loads("\n" * lines + part).items():
            both = isinstance(entries, dict) and isinstance(sections.get(name), dict)
            sections[name] = sections[name] | entries if both else entries
        lines += part.count("\n")
    return sections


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
    words_alone = (shows.lower() for shows in layout.templates.values() if shows.isalpha())
    _require("kind of template", (w for w in words_alone if w not in _SHOWN_WORDS), _ROLES)
    _require("colour", map(str.lower, layout.backgrounds.values()), COLOURS)
    for meeple in layout.editors.values():
        checked(meeple)
    return layout


def _require(kind: str, given: Iterable[str], known: Iterable[str]) -> None:
    for word in given:
        if word not in known:
            raise MalformedError(unknown(kind, word, known))
