"""Events in plain words."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeGuard

from msgspec.structs import replace

from ..domain.board import ISLANDS
from ..domain.entry import Entry
from ..domain.events import island, meeple, table, verdicts
from ..domain.events.base import Event
from ..domain.events.taken import ActionTaken
from ..domain.facts import meeples_in
from ..domain.rules.amendments.victory import has_won
from ..domain.rules.enact import Enact
from ..domain.rules.findings import deed_text, fall_text, foul_text
from ..domain.rules.rounds import Round
from ..domain.rulings.actions import Amend, Insert, Ruling
from ..domain.transcript import writer
from ..domain.words import counted, listed, spoken, stamp
from .board import Labels
from .rulings import links_of

# Kept for the record, but nothing that a player would call an outcome.
_BOOKKEEPING = (
    table.DiceRolled, table.ColourRolled, table.TurnAdvanced, table.TurnRestored,
    table.PenaltyClockSet, table.RollHeld, table.RollReleased, meeple.ColourDayUsed,
    meeple.ColourDayFreed, meeple.MeepleJoined, meeple.IdlenessChanged, verdicts.FoulRecorded,
    verdicts.ActionInserted, meeple.VerbDayUsed, meeple.VerbDayFreed,
)  # fmt: skip
# Plain from the line itself, unless a ruling did it.
_EVIDENT = (*_BOOKKEEPING, table.RoundChanged, table.OrderChanged, table.RuleAmended)
ENACTMENT_TOLD = 12  # An amendment can repaint the whole board.
ITEMS_TOLD = 8  # And keep a list that grows all game.


def sentence(entry: Entry) -> str:
    """What was done. A ruling is told by the numbers that it came to, and not by its labels."""
    action, by = entry.taken.action, entry.taken.by
    if isinstance(action, Round):  # Its line lists them as they rolled, not as they play.
        order = next(e.order for e in entry.events if isinstance(e, table.OrderChanged))
        return f"A round began{f', in the order {listed(order)}' if order else ''}."
    if action.deed_is_guessed and action.rolls():  # "Escaped" would say that the roll won.
        return f"{action.actor} used {writer.phrase(action)}."
    if not isinstance(action, Ruling) or isinstance(action, Insert):
        return f"{deed_text(action.deed())}."
    ruling, links = f"A ruling{f' entered by {by}' if by else ''}", links_of(entry)
    if not links.targets:
        return f"{ruling} found nothing to {action.verb}."
    did = next(event.leaves for event in entry.events if isinstance(event, verdicts.Ruled))
    which = f"action{'s' * (len(links.targets) > 1)} {_ranges(links.targets)}"
    instead = f' to "{writer.text(action.instead)}"' if isinstance(action, Amend) else ""
    fell = f", and {counted(len(links.falls), 'later action')} fell" if links.falls else ""
    return f"{ruling} {did} {which}{instead}{fell}."


def rolls(entry: Entry) -> list[str]:
    """What came up, even a colour that changes nothing."""
    return [
        f"{event.meeple} rolled {_shown(event)}"
        for event in entry.events
        if isinstance(event, table.DiceRolled | table.ColourRolled)
    ]


def _shown(roll: table.DiceRolled | table.ColourRolled) -> str:
    return listed(roll.numbers) if isinstance(roll, table.DiceRolled) else roll.colour


def outcome(entry: Entry, labels: Labels) -> list[str]:
    """What an action led to, beyond what its own line says."""
    quiet = _BOOKKEEPING if entry.taken.cause == "ruling" else _EVIDENT
    events = _labelled(_without_returns(entry.events), labels)
    told = list(_clauses(e for e in events if not (isinstance(e, quiet) or _lapses(e))))
    if isinstance(entry.taken.action, Enact) and (more := told[ENACTMENT_TOLD:])[1:]:
        told = [*told[:ENACTMENT_TOLD], f"and {len(more):,} more changes"]
    if (won := winners(entry, labels)) is not None:
        told.append(f"the game is over: {has_won(won)}" if won else "nobody has won")
    return told


def winners(entry: Entry, labels: Labels) -> tuple[str, ...] | None:
    """Who has won after an action, if it changed that."""
    found = [e.value for e in entry.events if labels.victory and _names_winners(e)]
    return meeples_in(found[-1]) if found and found[-1] is not None else None


def _names_winners(event: Event) -> TypeGuard[table.GameValueChanged]:
    return type(event) is table.GameValueChanged and event.name == "winners"


def _labelled(events: Iterable[Event], labels: Labels) -> Iterator[Event]:
    """The events, with each value under its label, and none of those that are bookkeeping."""
    for event in events:
        if not isinstance(event, meeple.MeepleValueChanged | table.GameValueChanged):
            yield event
            continue
        token, dot, name = event.name.rpartition(".")
        if (label := labels.of.get(name, name)) and not (labels.victory and _names_winners(event)):
            yield replace(event, name=token + dot + label)


def _without_returns(events: list[Event]) -> Iterator[Event]:
    """A Meeple or an amendment that goes only to come back in the right order has not gone."""
    back = {event.meeple for event in events if isinstance(event, meeple.MeepleJoined)}
    relaid = {e.name for e in events if isinstance(e, table.AmendmentWithdrawn)}
    relaid &= {e.name for e in events if isinstance(e, table.AmendmentEnacted)}
    for event in events:
        if isinstance(event, table.AmendmentWithdrawn | table.AmendmentEnacted):
            if event.name not in relaid:
                yield event
        elif not (isinstance(event, meeple.MeepleLeft) and event.meeple in back):
            yield event


def _clauses(events: Iterable[Event]) -> Iterator[str]:
    """One for each event, but actions with the same fate share one."""
    for fate, alike in groupby(events, _fate):
        run = list(alike)
        if fate and run[1:]:
            actions = (event.action for event in run if isinstance(event, verdicts.Ruled))
            yield f"actions {_ranges(actions)} {fate}"
        else:
            yield from map(_briefly, run)


def _briefly(event: Event) -> str:
    if isinstance(event, meeple.MeepleValueChanged | table.GameValueChanged):
        items = event.value
        if isinstance(items, tuple) and len(items) > ITEMS_TOLD:
            return narrate(
                replace(event, value=f"{len(items):,} long, ending {spoken(items[-3:])}")
            )
    return narrate(event)


def _fate(event: Event) -> str | None:
    if isinstance(event, verdicts.ActionReverted) and event.fell:
        return None  # Each has its own reason.
    return f"are {event.done}" if isinstance(event, verdicts.Ruled) else None


def _ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return listed(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _lapses(event: Event) -> bool:
    """A value goes with its amendment, and that is told once."""
    is_value = isinstance(event, meeple.MeepleValueChanged | table.GameValueChanged)
    return is_value and getattr(event, "value", None) is None


def narrate(event: Event) -> str:
    if isinstance(event, meeple.MeepleEvent):
        return _of_a_meeple(event)
    match event:
        case ActionTaken():
            return deed_text(event.action.deed())
        case meeple.MeepleJoined():
            return f"{event.meeple} joins with {event.dice} dice"
        case island.SquareRecoloured():
            return f"Square {event.square} turns from {event.was} to {event.colour}"
        case island.GateSet():
            return (
                f"the Gate of {ISLANDS[event.island].title} is {'open' if event.open else 'closed'}"
            )
        case island.RoyalChanged():
            return f"{event.royal or 'nobody'} is Royal of {ISLANDS[event.island].title}"
        case meeple.MeepleRenamed():
            return f"{event.meeple} is now {event.to}"
        case meeple.MeepleLeft():
            return f"{event.meeple} leaves the table"
        case verdicts.ActionInserted():
            return f"it counts as taken just after action {event.after}"
        case verdicts.FoulRecorded():
            return f"foul: {foul_text(event)}"
        case verdicts.ActionReverted() if event.fell:
            return f"action {event.action} falls: {fall_text(event.fell)}"
        case verdicts.Ruled():
            return f"action {event.action} is {event.done}"
        case verdicts.EffectFailed():
            return event.reason
        case verdicts.DebtFound():
            return f"action {event.action} stays, though {event.reason}"
    return _of_the_table(event)


def _of_a_meeple(event: meeple.MeepleEvent) -> str:
    name = event.meeple
    match event:
        case meeple.TokenMoved() if event.origin == event.to:
            return f"{name}'s {event.token} stays on {event.to}"
        case meeple.TokenMoved():
            return f"{name}'s {event.token} goes from {event.origin} to {event.to}"
        case meeple.SprintChanged():
            return f"{name}'s Sprint is {event.sprint}"
        case meeple.KittensChanged():
            return f"{name}'s {event.token} has {counted(event.holds, 'Kitten')}"
        case meeple.KittensTransferred():
            holds = counted(event.receiver_holds, "Kitten")
            return (
                f"{name}'s {event.receiver} has {holds} and {event.giver} has {event.giver_holds}"
            )
        case meeple.HandChanged():
            return f"{name}'s Hand is {spoken(event.hand)}"
        case meeple.MeepleValueChanged():
            return f"{name}'s {event.name.replace('.', ' ')} is {spoken(event.value)}"
        case meeple.HandReset():
            return f"{name}'s Hand is emptied"
        case meeple.WorthinessChanged():
            return f"{name} is {'' if event.claimed else 'not '}Worthy of the Kahuna Gate"
        case meeple.DiceTypeChanged():
            return f"{name}'s dice are {event.dice}"
        case meeple.IdlenessChanged():
            return f"{name} is {'idle' if event.idle else 'back'}"
        case meeple.ColourDayUsed():
            return f"{name} has coloured on {event.day}"
        case meeple.ColourDayFreed():
            return f"{name} may colour again on {event.day}"
        case meeple.VerbDayUsed():
            return f"{name} has used {event.verb} on {event.day}"
        case meeple.VerbDayFreed():
            return f"{name}'s {event.verb} of {event.day} no longer counts"
    raise NotImplementedError(f"no words for {event.topic}")


def _of_the_table(event: Event) -> str:
    match event:
        case table.DiceRolled() | table.ColourRolled():
            where = "rolled here" if event.source == "here" else "reported"
            return f"{event.meeple} rolls {_shown(event)} ({where})"
        case table.RoundChanged():
            return f"it is round {event.round}"
        case table.OrderChanged():
            return f"the order is {spoken(event.order)}"
        case table.TurnBegan():
            return f"{event.meeple}'s Turn begins" if event.meeple else "a new round is due"
        case table.TurnAdvanced():
            return f"the Turn is in Phase {event.phase}, and has had its {event.used}"
        case table.TurnRestored():
            used = listed(event.used) or "nothing"
            return f"the Turn is back in Phase {event.phase}, with {used} used"
        case table.PenaltyClockSet():
            return f"the penalty clock reads {stamp(event.time) if event.time else 'no time'}"
        case table.RoyalHandChanged():
            return f"the Royal Hand is {spoken(event.hand)}"
        case table.AmendmentEnacted():
            return f"the amendment {event.name} is in force"
        case table.AmendmentWithdrawn():
            return f"the amendment {event.name} is no longer in force"
        case table.GameValueChanged():
            return f"{event.name} is {spoken(event.value)}"
        case table.RuleAmended():
            return f"{event.setting} is {event.value}"
        case table.RollHeld() | table.RollReleased():
            held = "kept for a retake" if isinstance(event, table.RollHeld) else "no longer kept"
            return f"{event.roll.meeple}'s roll for {event.roll.purpose} is {held}"
    raise NotImplementedError(f"no words for {event.topic}")
