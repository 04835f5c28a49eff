"""Measures said in the game's words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...domain.words import counted, listed
from .estimates import Estimate
from .measures import Measure

PER_MEEPLE, PER_TOKEN, OF_GAME = "Per Meeple at end", "Per Token at end", "Game values at end"
ACTIONS = "Actions per game"
_HOLDERS = {PER_MEEPLE: "a Meeple's", PER_TOKEN: "a Token's", OF_GAME: "the game's"}
_WORDS = {  # What comes before and after the figure.
    "crowns.several.share": ("someone ends with two or more crowns", ""),
    "crowns.most": ("the Meeple with the most crowns ends with", " on average"),
    "crowns.royals": ("a game ends with", " Meeple(s) crowned"),
    "all_crowned.share": ("all four Islands have a Royal", ""),
    "all_crowned.round": ("all four Islands have a Royal", ""),
    "won.share": ("someone wins", ""),
    "won.round": ("someone wins", ""),
    "rounds": ("a game ends", ""),
    "royal_hand_changes": ("the Royal Hand changes", " time(s) a game"),
    "failed_effects": ("an amendment's effect fails", " time(s) a game"),
    "stuck.share": ("a Turn can't be ended", ""),
}


def findings(measures: Sequence[Measure], among: Sequence[Measure] = ()) -> Iterator[str]:
    """A line for each group of measures."""
    for group, members in groupby(measures, key=lambda measure: measure.group):
        if group == ACTIONS:
            uses = (f"`{measure.title}` {_means(measure, '')}" for measure in members)
            yield f"Uses per game: {'; '.join(uses)}."
        else:
            yield " ".join(sentence(clause(measure, among)) for measure in members)


def one_sided(measures: Sequence[Measure]) -> Iterator[str]:
    """How much the verbs that only one rule set has were used."""
    for only, which in (("compared", "new"), ("base", "repealed")):
        verbs = (m for m in measures if m.only == only and m.group == ACTIONS)
        sides = ((m, m.compared if only == "compared" else m.base) for m in verbs)
        if uses := [f"`{m.title}` {m.amount(side)}" for m, side in sides if side and side.total]:
            yield f"Uses per game of what is {which}: {listed(uses)}."


def twins(measure: Measure, among: Sequence[Measure]) -> list[Measure]:
    """The measure, and any others with the same rounds, to be told in one sentence."""
    figures = measure.base, measure.compared, measure.difference
    alike = [m for m in among if _is_round(m) and (m.base, m.compared, m.difference) == figures]
    return alike if measure in alike else [measure]


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def clause(measure: Measure, among: Sequence[Measure] = ()) -> str:
    """What happens under the compared rules, against the base; or under the only ones."""
    before, after = _words(measure)
    shown = measure.compared or measure.base
    if measure.kind == "share":
        against = f", against {_hits(measure.base)}" if measure.compared else ""
        if not shown.total:
            return f"it never happens in {counted(shown.n, 'game')} that {before}{against}"
        return f"{before} in {_hits(shown)} of {counted(shown.n, 'game')}{against}"
    if not (_is_round(measure) and measure.difference):
        return f"{before} {'in round ' * _is_round(measure)}{_means(measure, after)}"
    shift = f"{listed(_words(twin)[0] for twin in twins(measure, among))} {_shift(measure)}"
    if measure.is_paired_throughout:
        return f"{shift}: in round {_means(measure, after)}"
    return f"{shift}, in the {counted(measure.difference.n, 'game')} that got there both ways"


def _is_round(measure: Measure) -> bool:
    return measure.kind == "round" or measure.id == "rounds"


def _means(measure: Measure, unit: str) -> str:
    base, compared = measure.base, measure.compared
    against = f", against {measure.amount(base)}" if compared and base.n else ""
    return _with_unit(measure.amount(compared or base), unit) + against


def _with_unit(figure: str, unit: str) -> str:
    return figure + unit.replace("(s)", "" if figure == "1" else "s")


def _hits(share: Estimate) -> str:
    return f"{share.total:,}" if share.total else "none"


def _shift(measure: Measure) -> str:
    gap = measure.gap()
    return f"{_with_unit(gap[1:], ' round(s)')} {'sooner' if gap[0] == '-' else 'later'}"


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
