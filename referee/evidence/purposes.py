"""What a roll's comment says that it is for."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ...domain.action import Action
from ...domain.board import ISLAND_OF, Size
from ...domain.rules.amendments.enacted import Enacted
from ...domain.rules.ruleset import Ruleset
from .exhibits import Purpose, Roll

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
_BALANCE = re.compile(r"\d+ (?:sprints? )?(?:left|remaining)\b")
_ORDER = re.compile(r"(?i)\bturn[ -]?order\b|^order\b|\border ?:|\b(?:new|next) round ?:")
_ROUND = re.compile(r"(?i)\b(?:round|order|initiative)\b(?: #?\d+)?")
_SQUARE = re.compile(r"\b(?:square|sq|colou?r(?:ing)?)\W{0,3}(\d{1,3})\b")
_DRAW = frozenset(("hand", "draw", "draws", "drawing"))
_MOVE = frozenset(("move", "moves", "moving", "movement"))


def purpose_of(comment: str, numbers: int) -> Purpose:
    """`numbers` is how many the roll gave: none if it gave a colour."""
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


def for_enacted_verbs(rolls: Iterable[Roll], rules: Ruleset) -> list[Roll]:
    """The rolls, with each whose comment names an enacted verb that has dice put down to it."""
    verbs = [name for name, verb in rules.verbs.items() if verb.takes is not None and verb.dice]
    verbs.sort(key=len, reverse=True)
    return [_for_one_of(verbs, roll) if verbs else roll for roll in rolls]


def _for_one_of(verbs: list[str], roll: Roll) -> Roll:
    if len(roll.numbers) != 2 or roll.purpose.meeples:
        return roll
    said = " ".join(re.findall(r"[a-z0-9]+", roll.comment.lower()))
    for verb in verbs:
        rest, named = re.subn(rf"\b{verb.replace('_', ' ')}(?:s|e?d|ing)?\b", "", said)
        if named:
            tokens = {_TOKENS[word] for word in rest.split() if word in _TOKENS}
            return replace(roll, purpose=Purpose(verb, tokens.pop() if len(tokens) == 1 else None))
    return roll


def token_of(action: Action) -> str | None:
    """The Token that a roll for this action would name."""
    if isinstance(action, Enacted):
        return next((str(value) for _, type, value in action.arguments if type == "token"), None)
    return getattr(action, "token", None)


def _sprint(text: str, unsaid: int | None) -> int | None:
    for pattern in _SPRINTS:
        if found := pattern.search(text):
            return int(_AMOUNTS.get(found[1], found[1]))
    return None if "sprint" in text else unsaid


def _colour(text: str) -> Purpose:
    named = _SQUARE.findall(text) or re.findall(r"\b\d{1,3}\b", text)
    square = int(named[0]) if len(named) == 1 else None
    return Purpose("colour", square=square if square in ISLAND_OF else None)


def _round(rest: str, numbers: int) -> Purpose:
    """The names count only if there is one for each number."""
    rest = rest.rpartition(":")[2].strip(" -\u2013\u2014()[].").removeprefix("for ")
    for separator in (r"[,;]", r"[,;] ?and |[,;/&]| and ", " "):
        names = [name.strip().removeprefix("and ") for name in re.split(separator, rest)]
        if len(names) == numbers and all(name and "," not in name for name in names):
            return Purpose("round", meeples=tuple(names))
    return Purpose("round")
