"""Measures said in the game's words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...domain.words import counted
from .estimates import Estimate
from .measures import Measure, amount, places

PER_MEEPLE, PER_TOKEN, OF_GAME = "Per Meeple at end", "Per Token at end", "The game's at end"
ACTIONS = "Actions per game"
_HOLDERS = {PER_MEEPLE: "a Meeple's", PER_TOKEN: "a Token's", OF_GAME: "the game's"}
_WORDS = {  # What comes before and after the figure.
    "crowns.several.share": ("someone ends with two or more crowns", ""),
    "crowns.most": ("the Meeple with the most crowns ends with", " on average"),
    "crowns.royals": ("a game ends with", " Meeple(s) crowned"),
    "all_crowned.share": ("all four Islands have a Royal", ""),
    "all_crowned.round": ("all four Islands have a Royal", ""),
    "rounds": ("a game lasts", " round(s)"),
    "royal_hand_changes": ("the Royal Hand changes", " time(s) a game"),
    "failed_effects": ("an amendment's effect fails", " time(s) a game"),
    "stuck.share": ("a Turn can't be ended", ""),
}


def findings(measures: Iterable[Measure]) -> Iterator[str]:
    """A line for each group of measures."""
    for group, members in groupby(measures, key=lambda measure: measure.group):
        if group == ACTIONS:
            uses = (f"`{measure.title}` {_means(measure, '')}" for measure in members)
            yield f"Uses per game: {'; '.join(uses)}."
        else:
            yield " ".join(sentence(clause(measure)) for measure in members)


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def clause(measure: Measure) -> str:
    """What happens under the compared rules, against the base; or under the only ones."""
    before, after = _words(measure)
    shown = measure.compared or measure.base
    if measure.kind == "share":
        against = f", against {_hits(measure.base)}" if measure.compared else ""
        if not shown.total:
            return f"it never happens in {counted(shown.n, 'game')} that {before}{against}"
        return f"{before} in {_hits(shown)} of {counted(shown.n, 'game')}{against}"
    if measure.kind == "count" or not measure.difference:
        return f"{before} {'in round ' * (measure.kind == 'round')}{_means(measure, after)}"
    shift = f"{before} {_shift(measure.difference)}"
    if measure.is_paired_throughout:
        return f"{shift}: in round {_means(measure, after)}"
    return f"{shift}, in the {counted(measure.difference.n, 'game')} that got there both ways"


def _means(measure: Measure, unit: str) -> str:
    base, compared, difference = measure.base, measure.compared, measure.difference
    if not (compared and difference and base.n):
        return _with_unit(amount(compared or base), unit)
    varying = (side for side in (base, compared, difference) if not side.constant)
    decimals = max(map(places, varying), default=0)
    was = "none" if base.never and measure.kind == "count" else amount(base, decimals)
    return f"{_with_unit(amount(compared, decimals), unit)}, against {was}"


def _with_unit(figure: str, unit: str) -> str:
    return figure + unit.replace("(s)", "" if figure == "1" else "s")


def _hits(share: Estimate) -> str:
    return f"{share.total:,}" if share.total else "none"


def _shift(difference: Estimate) -> str:
    rounds = _with_unit(amount(difference).removeprefix("-"), " round(s)")
    return f"{rounds} {'sooner' if difference.total < 0 else 'later'}"


def _words(measure: Measure) -> tuple[str, str]:
    match measure.id.split(".", 2):
        case ["crown", island, _]:
            return f"{island.capitalize()} gets its first Royal", ""
        case ["gate", island, _]:
            return f"the Gate of {island.capitalize()} opens", ""
        case ["crowns", "taken", bot]:
            return f"a Meeple played by {bot} takes", " crown(s) a game"
        case ["crowns", "held", bot]:
            return f"a Meeple played by {bot} ends with", " crown(s)"
        case ["verb", verb]:
            return f"`{verb}` is used", " time(s) a game"
        case ["value", name]:
            owned = f"{_HOLDERS[measure.group]} `{name}`"
            if measure.title.endswith(": length"):
                return f"{owned} ends with", " item(s) on average"
            if measure.title.endswith(": true"):
                return f"{owned} ends at", " on average, where true is 1"
            return f"{owned} ends at", " on average"
    return _WORDS[measure.id]
