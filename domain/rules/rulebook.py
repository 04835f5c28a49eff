"""What each rule id and setting means, and what it rests on."""

from ..dice import DICE_TYPES
from .amendments import released
from .amendments.verbs import Requirement
from .articles import GATES, ROYALS, Condition, RuleText, article, conditions_of
from .clerical import Seen
from .rounds import Round
from .ruleset import Ruleset
from .verb import TURN_ARTICLES

ARCHIVE = "https://blognomic.com/archive/"


def articles(rules: Ruleset) -> dict[str, RuleText]:
    """Every rule id, gathered from the conditions that are written beside them."""
    of_verbs = (condition for verb in rules.verbs.values() for condition in verb.declared)
    conditions = (*of_verbs, *conditions_of(Round), *conditions_of(Seen))
    conditions += (rules.victory.game_over,) if rules.victory else ()
    return TURN_ARTICLES | {condition.rule: _worded(condition) for condition in conditions}


def _worded(condition: Condition) -> RuleText:
    """Its article, which for an enacted condition is in words and not in code."""
    if not isinstance(check := condition.check, Requirement):
        return condition.article
    says = check.says or released.SAYS.get((condition.rule, check.test.source))
    return condition.article._replace(text=says or f"Only if {check.test.in_words}.")


SETTINGS = {
    "must-move": article("all: each Token must move in every Turn. one: a single move will do."),
    "kahuna": article(
        "current: Hands as the Turn amendment has them. original: one draw or discard a Turn, "
        "no discarding an empty Hand, and a claim at any time, which also crowns.",
        "T D",
    ),
    "other-number": article(
        "any: numbers left over from a Hand's pattern are free. "
        "different: none may equal a number in the pattern.",
        "D",
    ),
    "one-crown": article("on: a Meeple holds one crown at most. off: any number.", ROYALS),
    "crown-needs-worthy": article(
        "off: any Token on a closed Gate can crown. on: only for a Worthy Meeple.", f"T {GATES}"
    ),
    "adjacency": article(
        "track: consecutive Squares of one Island. grid: Squares that share an edge, "
        "as the Island snakes in rows of ten.",
        "D",
    ),
    "kitten-caps": article(
        "none, or the most Kittens for small, medium and big, as 1,2,3. The real caps are lost.",
        "D",
    ),
    **{
        f"dice.{dice_type}": article(
            "Two dice of 1-100 faces, each 0-99. The real faces are lost; "
            "the default is the classic Sicherman pair.",
            "D",
        )
        for dice_type in DICE_TYPES
    },
}

# What a single verdict can hang on. The keys are stored in the log, in `Breach.rests_on`.
READINGS = {
    "islands": article("the Islands' ranges are inferred", "D"),
    "idling": article("an idle Meeple is out of play", "D"),
    "last": article("a Token that a Gate held still counts as last moved", "D"),
    "unranked": article("an Unranked Hand is above no other", "D"),
    "hand-limit": article("Tokens on Kahuna are counted at each draw or discard", "D"),
    "other-number": article("what a Hand's leftover numbers may be", "D", "other-number"),
    "adjacency": article("which Squares are adjacent", "D", "adjacency"),
    "kitten-caps": article("the real Kitten caps are lost", "D", "kitten-caps"),
    "must-move": article("every Token must move", "T", "must-move"),
    "kahuna": article("the original Kahuna rule is in force", "T", "kahuna"),
    "one-crown": article("a Meeple holds one crown at most", ROYALS, "one-crown"),
    "crown-needs-worthy": article("a crown needs Worthiness", GATES, "crown-needs-worthy"),
    **{
        f"dice.{dice_type}": article(
            "the real faces are lost, so we use the classic pair", "D", f"dice.{dice_type}"
        )
        for dice_type in DICE_TYPES
    },
}


def caveat(reading: str) -> str:
    """A sentence on what a verdict hangs on, and what would change it."""
    found = READINGS.get(reading)
    if found is None:  # Recorded by a later version of the program.
        return f"This rests on the reading '{reading}'."
    ours = "our decision" if found.basis == ("D",) else "a setting"
    remedy = f"`rule {found.setting}` changes that" if found.setting else "no setting changes it"
    return f"This rests on {ours}: {found.text}; {remedy}."


def source(basis: str) -> str:
    if basis == "T":
        return "[T] the two enacted texts, on Kahuna Hands and The Turn"
    if basis == "D":
        return "[D] our decision, where the sources are silent or read two ways"
    if basis.startswith("E:"):
        return f"[E] the amendment enacted at action {basis.removeprefix('E:')}"
    return f"[A] another enacted proposal: {ARCHIVE}{basis.removeprefix('A:')}"
