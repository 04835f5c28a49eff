"""What the account only guesses after a foul or an undecided edit, so that none is accused on it.

A wrong cell hides the value that play left there, and a foul's likeliest story may not be the true
one. An edit that rests on either is accused only for a fact that is out of reach both before and
after that foul. What an undecided edit set may have come from a vote, so it is never such a fact.
"""

from collections.abc import Iterator, Set

from ....domain import facts
from ....domain.rules import clerical
from ....domain.rules.verbs import Move
from ....domain.state import State
from ..search.edit import Edit
from ..search.explain import LIKELY_RULES
from ..search.readings import Reading
from .account import Account, Judgment
from .transcript import Transcript


def doubt_from_guesses(
    account: Account, transcript: Transcript, edit: Edit, changed: Set[str], told: Reading
) -> str | None:
    """The reason not to accuse an edit that changed these facts and is `told` as a foul, if any."""
    transcript = transcript.of(account.readings.best)
    undecided = dict(_set_undecided(account, transcript))
    cells = [(n, at) for n, at in (*_hidden(transcript, edit), *undecided.items()) if n in changed]
    turn = _guessed_in_this_turn(account, transcript)
    seen = {line.fact for line in told.seen(edit.place)}
    if cells and (changed <= {name for name, _ in cells} or seen & undecided.keys()):
        doubt = "changes cells that were in doubt, to values that can't be checked"
    elif turn and not (seen and seen <= _rolled_for(told, edit)):
        doubt, cells = "may hang on how the foul earlier in this Turn came about", []
    else:
        return None
    touched = (foul for foul in transcript.open_fouls() if foul.facts & changed)
    places = {place for _, place in cells} | {foul.place for foul in touched if foul.place in turn}
    earlier = (j.heard[0].best.state for j in account.judgments() if j.place in places and j.heard)
    wrong = set.intersection(*(_wrong(edit, state) for state in (account.state, *earlier)))
    return None if wrong - undecided.keys() and not edit.clerical else doubt


def _rolled_for(told: Reading, edit: Edit) -> set[str]:
    """The Positions that the edit's own rolls fix, whatever came before in the Turn."""
    rolled = (step.taken.action for step in told.steps_of(edit.place) if step.roll)
    return {f"{move.meeple}.{move.token}.position" for move in rolled if isinstance(move, Move)}


def _wrong(edit: Edit, start: State) -> set[str]:
    """The facts that no legal play from that state could give: `order`, if it is past the page."""
    goal = edit.showing(edit.goal.wanted, start).goal
    return {"order"} if goal.turns_ahead(start) is None else set(goal.out_of_reach(start))


def _hidden(transcript: Transcript, edit: Edit) -> Iterator[tuple[str, int]]:
    """Each wrong cell whose true value the evidence doesn't fix, with the place of its foul."""
    cells = [foul for foul in transcript.open_fouls() if "tracker.mismatch" in foul.rules]
    for foul in cells:
        if edit.rolls is None or sum(other.place == foul.place for other in cells) > 1:
            yield from ((name, foul.place) for name in foul.facts)


def _set_undecided(account: Account, transcript: Transcript) -> Iterator[tuple[str, int]]:
    """Each fact that is still as an undecided edit set it, with that edit's place."""
    undecided, state = _places(account.judgments(), "undecided"), account.state
    for step in transcript.steps if undecided else ():
        line = step.taken.action
        if step.revision not in undecided or not isinstance(line, clerical.Set):
            continue
        if facts.exists(state, line.fact) and facts.read(state, line.fact) == line.value:
            yield line.fact, step.revision


def _guessed_in_this_turn(account: Account, transcript: Transcript) -> set[int]:
    """The places of the Turn's fouls, if it has play that was only the likeliest story of one."""
    if not (fouls := _places(_of_this_turn(account), "foul")):
        return fouls
    far_fetched = any(len(foul.rules) > LIKELY_RULES for foul in transcript.open_fouls(min(fouls)))
    assumed = any(step.assumed and step.revision in fouls for step in transcript.steps)
    return fouls if far_fetched or assumed else set()


def _of_this_turn(account: Account) -> Iterator[Judgment]:
    for judgment in account.judgments():
        yield judgment
        if judgment.spans_turns:
            return


def _places(judgments: Iterator[Judgment], verdict: str) -> set[int]:
    return {judgment.place for judgment in judgments if judgment.verdict == verdict}
