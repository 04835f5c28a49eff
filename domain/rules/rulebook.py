"""What each rule id and setting means, and what it rests on.

A basis is `T` (the two enacted texts), `A:name` (another enacted proposal) or `D` (our decision).
"""

from typing import NamedTuple

from ..dice import DICE_TYPES

ARCHIVE = "https://blognomic.com/archive/"


class Article(NamedTuple):
    text: str
    basis: tuple[str, ...]
    setting: str | None = None


def _article(text: str, basis: str = "T", setting: str | None = None) -> Article:
    return Article(text, tuple(basis.split()), setting)


_GATES = "A:you_shall_not_pass"
_ROUNDS = "A:round_and_round1"
_CLOCK = "A:the_clock_is_ticking"
_COLOURS = "A:a_colorful_game_board A:horse_of_a_different_color"
_ROYALS = "A:meepistocracy"

RULES = {
    "turn.current": _article("Only the Current Meeple takes Turn actions."),
    "turn.phase": _article("A Turn never goes back to an earlier Phase."),
    "turn.owed": _article(
        "A Turn can't move on while a move, rust or hop can still be taken.", "T", "must-move"
    ),
    "turn.once": _article(
        "Each action once a Turn; a move once a Token; draws and discards together, "
        "once for each Token now on Kahuna.",
        "T D",
        "kahuna",
    ),
    "turn.island": _article(
        "An Island's action needs a Token there, and is applied only to Tokens there.", "T D"
    ),
    "dice.faces": _article(
        "A roll shows one face of each of the Meeple's two dice.",
        "A:horse_of_a_different_color D",
        "dice.TYPE",
    ),
    "adopt.purple": _article("A Token adopts only on a purple Square."),
    "kittens.cap": _article("No gain may leave a Token above its cap.", "D", "kitten-caps"),
    "retreat.gate": _article("A Token retreats only from Square 100."),
    "move.sprint": _article("A move spends no more Sprint than the Meeple has."),
    "rust.colour": _article("Only yellow, orange and silver Squares rust."),
    "hand.full": _article("A draw needs a Hand of four numbers or fewer."),
    "hand.empty": _article(
        "Under the original Kahuna rule, an empty Hand can't be discarded.", "T", "kahuna"
    ),
    "hop.green": _article("A hop needs Last on a green Square of the Island of Kittens.", "T D"),
    "teleport.turquoise": _article(
        "A teleport needs Last on a turquoise Square of the Island of Kittens.", "T D"
    ),
    "teleport.target": _article("A teleport makes for another Token, at 300 or lower."),
    "give.square": _article("Kittens pass only between Tokens on one Square."),
    "give.kittens": _article("A Token gives no more Kittens than it has."),
    "paint.kitten": _article("Painting costs the Token a Kitten."),
    "paint.squares": _article("Painting takes three different Squares of the Island of Kittens."),
    "paint.white": _article("Only white Squares are painted."),
    "paint.occupied": _article("A Square that holds a Token can't be painted."),
    "cattack.square": _article("The victim must share the cattacker's Square."),
    "cattack.fewer": _article("The victim must have fewer Kittens than the cattacker."),
    "mix.adjacent": _article("Only adjacent Squares mix.", "T D", "adjacency"),
    "mix.colours": _article("Only two different colours among red, yellow and turquoise mix."),
    "claim.rank": _article("A claim needs a Hand above the Royal Hand.", "T D", "other-number"),
    "crown.gate": _article("A crown needs a Token on that Island's closed Gate."),
    "crown.single": _article("A Royal of one Island can't take another.", _ROYALS, "one-crown"),
    "crown.worthy": _article(
        "Where the setting asks it, a crown needs Worthiness of that Gate.",
        _GATES,
        "crown-needs-worthy",
    ),
    "gate.round": _article("Gates are set only in a round divisible by 3."),
    "gate.royal": _article("Only its Royal sets an Island's Gate."),
    "round.early": _article("A round begins only when the turn order is empty.", _ROUNDS),
    "round.roster": _article("A round lists every Meeple who isn't idle, and no other.", _ROUNDS),
    "round.tie": _article("No two rolls for the turn order may tie.", _ROUNDS),
    "colour.current": _article("The Current Meeple can't colour a Square.", _COLOURS),
    "colour.white": _article("Only a white Square is coloured.", _COLOURS),
    "colour.occupied": _article("A Square that holds a Token can't be coloured.", _COLOURS),
    "colour.daily": _article("A Meeple colours once a UTC day.", _COLOURS),
    "penalty.early": _article(
        "A penalty needs a Turn 24 hours old, and 24 hours since the last penalty.", _CLOCK
    ),
    "meeple.idle": _article("An idle Meeple takes no action.", f"{_ROUNDS} D"),
    "tracker.mismatch": _article("The public tracker should agree with the log.", "D"),
}

SETTINGS = {
    "must-move": _article("all: each Token must move in every Turn. one: a single move will do."),
    "kahuna": _article(
        "current: Hands as the Turn amendment has them. original: one draw or discard a Turn, "
        "no discarding an empty Hand, and a claim at any time, which also crowns.",
        "T D",
    ),
    "other-number": _article(
        "any: numbers left over from a Hand's pattern are free. "
        "different: none may equal a number in the pattern.",
        "D",
    ),
    "one-crown": _article("on: a Meeple holds one crown at most. off: any number.", _ROYALS),
    "crown-needs-worthy": _article(
        "off: any Token on a closed Gate can crown. on: only for a Worthy Meeple.", f"T {_GATES}"
    ),
    "adjacency": _article(
        "track: consecutive Squares of one Island. grid: Squares that share an edge, "
        "as the Island snakes in rows of ten.",
        "D",
    ),
    "kitten-caps": _article(
        "none, or the most Kittens for small, medium and big, as 1,2,3. The real caps are lost.",
        "D",
    ),
    **{
        f"dice.{dice_type}": _article(
            "Two dice of 1-100 faces, each 0-99. The real faces are lost; "
            "the default is the classic Sicherman pair.",
            "D",
        )
        for dice_type in DICE_TYPES
    },
}

# What a single verdict can hang on. The keys are stored in the log, in `Breach.rests_on`.
READINGS = {
    "islands": _article("the Islands' ranges are inferred", "D"),
    "idling": _article("an idle Meeple is out of play", "D"),
    "last": _article("a Token that a Gate held still counts as last moved", "D"),
    "unranked": _article("an Unranked Hand is above no other", "D"),
    "hand-limit": _article("Tokens on Kahuna are counted at each draw or discard", "D"),
    "other-number": _article("what a Hand's leftover numbers may be", "D", "other-number"),
    "adjacency": _article("which Squares are adjacent", "D", "adjacency"),
    "kitten-caps": _article("the real Kitten caps are lost", "D", "kitten-caps"),
    "must-move": _article("every Token must move", "T", "must-move"),
    "kahuna": _article("the original Kahuna rule is in force", "T", "kahuna"),
    "one-crown": _article("a Meeple holds one crown at most", _ROYALS, "one-crown"),
    "crown-needs-worthy": _article("a crown needs Worthiness", _GATES, "crown-needs-worthy"),
    **{
        f"dice.{dice_type}": _article(
            "the real faces are lost, so we use the classic pair", "D", f"dice.{dice_type}"
        )
        for dice_type in DICE_TYPES
    },
}


def caveat(reading: str) -> str:
    """A sentence on what a verdict hangs on, and what would change it."""
    article = READINGS.get(reading)
    if article is None:  # Recorded by a later version of the program.
        return f"This rests on the reading '{reading}'."
    ours = "our decision" if article.basis == ("D",) else "a setting"
    remedy = (
        f"`rule {article.setting}` changes that" if article.setting else "no setting changes it"
    )
    return f"This rests on {ours}: {article.text}; {remedy}."


def source(basis: str) -> str:
    if basis == "T":
        return "[T] the two enacted texts, on Kahuna Hands and The Turn"
    if basis == "D":
        return "[D] our decision, where the sources are silent or read two ways"
    return f"[A] another enacted proposal: {ARCHIVE}{basis.removeprefix('A:')}"
