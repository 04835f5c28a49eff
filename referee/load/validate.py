"""Checks that a log from outside makes sense. Sound digests don't show that: anyone can seal."""

from collections.abc import Iterable

from ...domain import facts, settings
from ...domain.entry import Entry
from ...domain.errors import DamagedError, MalformedError
from ...domain.events.meeple import (
    IdlenessChanged,
    MeepleJoined,
    MeepleLeft,
    MeepleRenamed,
    MeepleValueChanged,
)
from ...domain.events.table import AmendmentEnacted, GameValueChanged, RuleAmended
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import ActionInserted, Ruled
from ...domain.notation import names
from ...domain.rules.clerical import Idle, Join, Rename, Unidle
from ...domain.rules.decide import judge
from ...domain.rules.enact import Enact
from ...domain.rules.ruleset import Ruleset
from ...domain.rulings.actions import Amend, Ruling
from ...domain.rulings.references import TurnOf
from ...domain.state import State
from ...domain.transcript import writer
from ...domain.transcript.reader import Reader
from ...domain.unicode import casefold

_ROSTER_EVENTS = (MeepleJoined, MeepleRenamed, MeepleLeft, IdlenessChanged)


def check_sense(entries: Iterable[Entry]) -> list[str]:
    """Raise DamagedError unless every action could have been typed, and every event applied.

    It returns a warning for each slip in an amendment.
    """
    warnings: list[str] = []
    state, event, amended = State(), 1, ""
    labels: set[str] = set()
    reader = Reader(state, lambda _: amended)
    for entry in entries:
        try:
            action = entry.taken.action
            amended = (action.instead.actor or "") if isinstance(action, Amend) else ""
            _check_line(entry.taken, reader)
            _check_references(entry, labels)
            judge(state, action, entry.taken.time)  # For what is malformed; a foul is no fault.
            _check_roster(entry)
            if isinstance(action, Enact):
                warnings += (f"action {entry.number}: {slip}" for slip in action.slips(state.rules))
            state.advance(entry)
            _check_events(entry, state)
        except (MalformedError, LookupError, ValueError, TypeError, AssertionError) as error:
            cause = f"action {entry.number} makes no sense in this game ({error})"
            raise DamagedError(event, cause) from None
        event += 1 + len(entry.events)
    return warnings


def _check_line(taken: ActionTaken, reader: Reader) -> None:
    again = reader.read(writer.transcribed(taken))
    reader.doubts.clear()
    said = (taken.action, taken.time, taken.note, taken.label)
    if not again or (again.action, again.time, again.note, again.label) != said:
        raise MalformedError("no line of a transcript says that")
    if taken.action.unrolled:
        raise MalformedError("it lacks its roll")
    for name in (taken.by, taken.keyholder):
        if name is not None:
            names.checked(name)


def _check_references(entry: Entry, labels: set[str]) -> None:
    if isinstance(ruling := entry.taken.action, Ruling):
        for target in ruling.targets:
            if isinstance(target, TurnOf):
                continue
            last = target[1] if isinstance(target, tuple) else target
            if not (casefold(last) in labels if isinstance(last, str) else last < entry.number):
                raise MalformedError(f"there is no earlier action {last}")
    if label := entry.taken.label:
        if casefold(label) in labels:
            raise MalformedError(f"the label @{label} is used twice")
        labels.add(casefold(label))


def _check_roster(entry: Entry) -> None:
    """Events that join, rename or idle must match their line, as later lines are read by them."""
    action = entry.taken.action
    due: list[object] = []
    if isinstance(action, Ruling) and action.affects_joins:
        return
    if isinstance(action, Join):
        due = [MeepleJoined(action.name, action.dice)]
    elif isinstance(action, Rename):
        due = [MeepleRenamed(action.old, action.new)]
    elif isinstance(action, Idle | Unidle):
        due = [IdlenessChanged(action.name, isinstance(action, Idle))]
    if [e for e in entry.events if type(e) in _ROSTER_EVENTS] != due:
        raise MalformedError("its events seat or idle someone other than its line does")


def _check_events(entry: Entry, state: State) -> None:
    for event in entry.events:
        for name in event.facts():
            if getattr(event, "value", "") is not None:
                facts.read(state, name)
        if isinstance(event, RuleAmended):
            settings.canonical(event.setting, event.value)
        elif isinstance(event, Ruled) and not 0 < event.action < entry.number:
            raise MalformedError(f"there is no earlier action {event.action}")
        elif isinstance(event, ActionInserted) and not 0 < event.after < entry.number:
            raise MalformedError(f"there is no earlier action {event.after}")
        elif isinstance(event, AmendmentEnacted):
            enactments = state.rules.enactments
            earlier = enactments[: enactments.index(event)]
            Ruleset(state.rules.settings, earlier).check(event.text)
        elif isinstance(event, GameValueChanged | MeepleValueChanged) and event.value is not None:
            tracked = state.rules.fact(event.facts()[0]).tracked
            kind = str if tracked.start is None else type(tracked.start)
            held = facts.meeples_in(event.value) if tracked.holds else ()
            if tracked.get or type(event.value) is not kind or not state.meeples.keys() >= {*held}:
                raise MalformedError(f"{event.name} can't have that value")
    royals = (island.royal for island in state.islands.values() if island.royal is not None)
    if strangers := {*state.order, *royals}.difference(state.meeples):
        raise MalformedError(f"{min(strangers)} never joined")
