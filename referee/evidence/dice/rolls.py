"""A roll in the Dice Roller, and what its comment says that it is for."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ....domain.board import ISLAND_OF, Colour, Size
from ....domain.rules.parameters import ColourDie, Dice, Die, OneSquare
from ....domain.rules.ruleset import Ruleset
from ....domain.rules.verb import Verb

_TOKENS: dict[str, Size] = {
    **dict.fromkeys(("small", "sm", "little"), "small"),
    **dict.fromkeys(("medium", "med", "mid", "middle"), "medium"),
    **dict.fromkeys(("big", "large"), "big"),
}
_AMOUNTS = {"no": 0, "without": 0} | {
    word: n for n, word in enumerate(("zero", "one", "two", "three", "four", "five", "six"))
}
_AMOUNT = rf"(\d{{1,3}}|{'|'.join(_AMOUNTS)})"
_SPRINTS = (  # The first that matches counts: "round 2 sprint 3" spends 3.
    re.compile(rf"sprint(?:s|ing)? ?(?:[:=+x(]|of|by|for)? ?{_AMOUNT}\b"),
    re.compile(rf"\b{_AMOUNT} ?(?:x |points? of |of my )?sp(?:rints?)?\b"),
    re.compile(r"\+ ?(\d{1,3})\b"),
)
_TWO_AMOUNTS = re.compile(  # As in "2 of my 6 Sprint", "Sprint 2/6" and "Sprint 6 -> 4".
    rf"\b{_AMOUNT}(?: sprints?)? ?(?:(?:out )?of(?: \w+)?|/|-*>|\u2192|to|or) ?{_AMOUNT} ?sp"
    rf"|sprint\w*\W{{0,3}}{_AMOUNT} ?(?:(?:out )?of(?: \w+)?|/|-*>|\u2192|to|or) ?(?:\d|six)\b"
)
_LETTER = re.compile(r"(?<![\w'\u2019])[smb](?![^\W\d]|['\u2019.]|\d\d)")
_LETTERS: dict[str, Size] = {"s": "small", "m": "medium", "b": "big"}
_BALANCE = re.compile(r"\d+ (?:sprints? )?(?:left|remaining)\b")
_ORDER = re.compile(r"(?i)\bturn[ -]?order\b|^order\b|\border ?:|\b(?:new|next) round ?:")
_ROUND = re.compile(r"(?i)\b(?:round|order|initiative)\b(?: #?\d+)?")
_BEFORE_NAMES = re.compile(r"^(?:.*:|[^,;]*[!?] )?(?:.*\bfor )?")
_SQUARE = re.compile(r"\b(?:square|sq|colou?r(?:ing)?)\W{0,3}(\d{1,3})\b")
_DRAW = frozenset(("hand", "draw", "draws", "drawing"))
_MOVE = frozenset(("move", "moves", "moving", "movement"))
_WORDED = ("move", "draw", "colour")  # `purpose_of` knows the many ways in which players say these.


class Purpose(Struct, frozen=True):
    """What a roll's comment declares. With no `verb` it says nothing, and may serve any purpose."""

    verb: str | None = None
    token: Size | None = None
    sprint: int | None = None  # 0 if a move's comment names a Token and no Sprint.
    square: int | None = None
    meeples: tuple[str, ...] = ()  # Whose numbers these are, for a round.


class Roll(Struct, frozen=True):
    """What was rolled for one purpose. Its result is `numbers`, or else a `colour`.

    `faces` are its two dice as a `dice.TYPE` setting has them, if the comment shows them.
    A comment's second roll and any later ones have the id of its first as `part_of`.
    """

    id: str
    time: datetime
    name: str
    comment: str
    purpose: Purpose
    numbers: tuple[int, ...] = ()
    colour: Colour | None = None
    faces: str | None = None
    part_of: str | None = None

    @property
    def shows_nothing(self) -> bool:
        """Whether it is white for `colour`, which changes nothing that a page could show."""
        return self.colour == "white" and self.purpose.verb in (None, "colour")

    @property
    def is_tied(self) -> bool:
        """Whether it is a turn order that has to be rolled again."""
        return self.purpose.verb == "round" and len(set(self.numbers)) < len(self.numbers)


def purpose_of(comment: str, numbers: int) -> Purpose:
    """What a comment says its roll is for. `numbers` is how many came up: 0 for a colour."""
    comment = " ".join(comment.split())
    text = comment.lower()
    if not numbers:
        return _colour(text) if text else Purpose()
    if found := _ORDER.search(comment):  # Before Tokens, as a Meeple may be called Big Al.
        return _round(comment[found.end() :], numbers)
    text = _BALANCE.sub("", text)
    if _TOKENS.keys() & set(re.findall(r"[a-z]+", said := re.sub(r"\(.*?\)", "", text))):
        # What is in brackets is a remark, if it names a Token of its own.
        text = said if _TOKENS.keys() & re.findall(r"[a-z]+", text.partition("(")[2]) else text
    words = set(re.findall(r"[a-z]+", text))
    tokens = {_TOKENS[word] for word in words & _TOKENS.keys()}
    tokens = tokens or {_LETTERS[letter] for letter in _LETTER.findall(text)}
    if words & _DRAW and not (tokens and words & _MOVE):
        return Purpose("draw")
    if tokens or words & _MOVE or "sprint" in text:
        token = tokens.pop() if len(tokens) == 1 else None
        return Purpose("move", token, _sprint(text, 0 if token else None))
    if "kahuna" in words:
        return Purpose("draw")
    if found := _ROUND.search(comment):
        listed = _round(comment[found.end() :], numbers)
        if listed.meeples or numbers != 2:  # Two dice with "round 3" may be for anything.
            return listed
    return _colour(text) if _SQUARE.search(text) else Purpose()


def says_turn_order(comment: str) -> bool:
    return bool(_ORDER.search(comment) or _ROUND.search(comment))


def purpose_starts(comment: str) -> list[int]:
    """Where the comment names a Token or a draw."""
    return [
        word.start()
        for word in re.finditer(r"[a-zA-Z]+", comment)
        if word[0].lower() in (*_TOKENS, *_LETTERS, *_DRAW)
    ]


def each_purpose(comment: str) -> list[str]:
    """The comment, cut before each Token or draw that it names."""
    return [comment[a:b] for a, b in pairwise([0, *purpose_starts(comment)[1:], len(comment)])]


def with_named_verbs(rolls: Iterable[Roll], rules: Ruleset) -> list[Roll]:
    """The rolls, with each assigned to any verb that rolls such and that its comment names."""
    rolling = (verb for verb in rules.verbs.values() if verb.rolls and verb.name not in _WORDED)
    verbs = sorted(rolling, key=lambda verb: len(verb.name), reverse=True)
    return [_for_one_of(verbs, roll) if verbs else roll for roll in rolls]


def _for_one_of(verbs: list[Verb], roll: Roll) -> Roll:
    kind = ColourDie if roll.colour else {1: Die, 2: Dice}.get(len(roll.numbers))
    # A DICE1000 is taken for the turn order, with its comment as a name, unless a verb claims it.
    if not kind or (roll.purpose.meeples and (kind is not Die or says_turn_order(roll.comment))):
        return roll
    said = " ".join(re.findall(r"[a-z0-9]+", roll.comment.lower()))
    for verb in verbs:
        rest, named = re.subn(rf"\b{verb.name.replace('_', ' ')}(?:s|e?d|ing)?\b", "", said)
        kinds = verb.parameters.values()
        if named and any(isinstance(each, kind) for each in kinds):
            tokens = {_TOKENS[word] for word in rest.split() if word in _TOKENS}
            token = tokens.pop() if len(tokens) == 1 else None
            on_a_square = roll.colour and not token and any(type(k) is OneSquare for k in kinds)
            square = roll.purpose.square if on_a_square else None
            return replace(roll, purpose=Purpose(verb.name, token, square=square))
    return roll


def _sprint(text: str, unsaid: int | None) -> int | None:
    if _TWO_AMOUNTS.search(text):
        return None
    for pattern in _SPRINTS:
        if amounts := {int(_AMOUNTS.get(word, word)) for word in pattern.findall(text)}:
            return amounts.pop() if len(amounts) == 1 else None
    return None if "sprint" in text else unsaid


def _colour(text: str) -> Purpose:
    named = _SQUARE.findall(text) or re.findall(r"\b\d{1,3}\b", text)
    square = int(named[0]) if len(named) == 1 else None
    return Purpose("colour", square=square if square in ISLAND_OF else None)


def _round(rest: str, numbers: int) -> Purpose:
    """A roll for the turn order, with its Meeples if there is one name for each number."""
    rest = _BEFORE_NAMES.sub("", rest).strip(" -\u2013\u2014()[].,;")
    for separator in (r"[,;]", r"[,;] ?and |[,;/&]| and ", " "):
        names = [name.strip().removeprefix("and ") for name in re.split(separator, rest)]
        if len(names) == numbers and all(name and "," not in name for name in names):
            return Purpose("round", meeples=tuple(names))
    return Purpose("round")
