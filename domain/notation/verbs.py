"""The grammar of each verb's arguments."""

import re
from collections.abc import Callable

from .. import actions, settings
from ..actions.rounds import ORDER_DIE
from ..actions.rulings import Reference
from ..dice import DICE_TYPES, Roll
from ..errors import MalformedError, quote
from . import names
from .arguments import Arguments, number
from .facts import assignment, distinct

LABEL = re.compile(r"@(\w[\w.-]{0,63})")
_RANGE = re.compile(r"([0-9]+)[-\u2010-\u2015\u2212]([0-9]+)")
SYNONYMS = {"color": "colour"}


def _roll(arguments: Arguments) -> Roll | None:
    if not arguments.at_number():
        return None
    return arguments.number("a die"), arguments.number("the second die")


def _move(meeple: str, arguments: Arguments) -> actions.Move:
    token, dice = arguments.token(meeple), _roll(arguments)
    halt = arguments.keyword("halt")
    sprint = arguments.number("the Sprint to spend") if arguments.keyword("sprint") else 0
    dice = dice or _roll(arguments)  # Sprint is declared first, and is often written so.
    return actions.Move(meeple, token, dice, sprint, halt or arguments.keyword("halt"))


def _give(meeple: str, arguments: Arguments) -> actions.Give:
    kittens = arguments.number("the Kittens to give", 1)
    return actions.Give(meeple, arguments.token(meeple), arguments.token(meeple), kittens)


def _paint(meeple: str, arguments: Arguments) -> actions.Paint:
    token, squares = arguments.token(meeple), [arguments.square()]
    while arguments:
        arguments.keyword("and")
        squares.append(arguments.square())
    return actions.Paint(meeple, token, tuple(squares))


def _cattack(meeple: str, arguments: Arguments) -> actions.Cattack:
    token, victim = arguments.token(meeple), arguments.meeple()
    return actions.Cattack(meeple, token, victim, arguments.token(victim))


def _gate(meeple: str, arguments: Arguments) -> actions.Gate:
    island = arguments.island(but=1)
    return actions.Gate(meeple, island, arguments.choice("state", ("open", "closed")) == "open")


def _round(arguments: Arguments) -> actions.Round:
    meeples, numbers = [], []
    while arguments:
        meeples.append(arguments.meeple())
        if arguments.keyword("="):
            numbers.append(arguments.number("a roll for the order", 1, ORDER_DIE))
    if numbers and len(numbers) != len(meeples):
        raise MalformedError("give every Meeple's roll for the order, or nobody's")
    return actions.Round(distinct(meeples), tuple(numbers))


def _join(arguments: Arguments) -> actions.Join:
    word = arguments.word("a name")
    if type(word) is str and word in (":", "="):
        raise MalformedError(f"expected a name, not {quote(word)}")
    name = arguments.roster.spelling(names.checked(word))
    if arguments.keyword("dice"):
        return actions.Join(name, arguments.choice("Dice Type", DICE_TYPES))
    return actions.Join(name)


def _rule(arguments: Arguments) -> actions.Rule:
    setting = arguments.word("a setting")
    arguments.keyword("=")
    value = ",".join([arguments.word("its value"), *arguments.rest()])
    return actions.Rule(*settings.canonical(setting, re.sub(",?/,?", "/", value)))


def reference(word: str) -> Reference:
    if label := LABEL.fullmatch(word):
        return label[1]
    if span := _RANGE.fullmatch(word):
        first, last = (number(end, "an action", 1) for end in span.groups())
        if first > last:
            raise MalformedError(f"the range {quote(word)} runs backwards")
        return first, last
    if not word.isdigit():
        raise MalformedError(f"expected an action's number, range or @label, not {quote(word)}")
    return number(word, "an action", 1)


def _references(arguments: Arguments) -> tuple[Reference, ...]:
    return tuple(map(reference, [arguments.word("an action"), *arguments.rest()]))


MeepleGrammar = Callable[[str, Arguments], actions.AnyMeepleAction]

OF_A_MEEPLE: dict[str, tuple[str, MeepleGrammar]] = {
    "adopt": ("adopt TOKEN", lambda m, a: actions.Adopt(m, a.token(m))),
    "retreat": ("retreat TOKEN", lambda m, a: actions.Retreat(m, a.token(m))),
    "move": ("move TOKEN DIE DIE [sprint N] [halt]", _move),
    "rust": ("rust TOKEN", lambda m, a: actions.Rust(m, a.token(m))),
    "draw": ("draw DIE DIE", lambda m, a: actions.Draw(m, _roll(a))),
    "discard": ("discard", lambda m, a: actions.Discard(m)),
    "hop": ("hop", lambda m, a: actions.Hop(m)),
    "teleport": (
        "teleport TOKEN [halt]",
        lambda m, a: actions.Teleport(m, a.token(m), a.keyword("halt")),
    ),
    "give": ("give N TOKEN TOKEN", _give),
    "paint": ("paint TOKEN SQUARE SQUARE SQUARE", _paint),
    "cattack": ("cattack TOKEN MEEPLE TOKEN", _cattack),
    "mix": ("mix SQUARE SQUARE", lambda m, a: actions.Mix(m, (a.square(), a.square()))),
    "claim": ("claim", lambda m, a: actions.Claim(m)),
    "crown": ("crown ISLAND", lambda m, a: actions.Crown(m, a.island())),
    "gate": ("gate ISLAND open|closed", _gate),
    "end": ("end", lambda m, a: actions.End(m)),
    "colour": (
        "colour SQUARE COLOUR",
        lambda m, a: actions.Colour(m, a.square(), a.colour() if a else None),
    ),
    "penalty": ("penalty", lambda m, a: actions.Penalty(m)),
}

OF_THE_REFEREE: dict[str, tuple[str, Callable[[Arguments], actions.Action]]] = {
    "join": ("join NAME [dice TYPE], with a name of several words in quotes", _join),
    "idle": ("idle MEEPLE", lambda a: actions.Idle(a.meeple())),
    "unidle": ("unidle MEEPLE", lambda a: actions.Unidle(a.meeple())),
    "round": ("round MEEPLE MEEPLE ..., or round MEEPLE=ROLL MEEPLE=ROLL ...", _round),
    "rule": ("rule SETTING VALUE", _rule),
    "set": ("set FACT VALUE", lambda a: actions.Set(*assignment(a))),
    "seen": ("seen FACT VALUE", lambda a: actions.Seen(*assignment(a))),
    "uphold": ("uphold ACTION...", lambda a: actions.Uphold(_references(a))),
    "settle": ("settle ACTION...", lambda a: actions.Settle(_references(a))),
    "revert": ("revert ACTION...", lambda a: actions.Revert(_references(a))),
}
AMEND_USAGE = "amend ACTION VERB ARGUMENTS"
