"""Outside the Turn: what a Meeple may do while waiting."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Self

from ... import board
from ...board import Square
from ...dice import Chance, HeldRoll
from ...events.base import Event
from ...events.meeple import ColourDayUsed, SprintChanged
from ...events.table import ColourRolled, PenaltyClockSet
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...table import Table
from ...words import listed, stamp
from ..articles import CLOCK, COLOURING, Why, rule
from ..meeple_action import Format1Action
from ..parameters import OneSquare, RolledColour
from ..reach import Reach, turning
from .common import occupants, recolour

PATIENCE = timedelta(hours=24)


class Colour(Format1Action, frozen=True):
    square: Annotated[Square, OneSquare()]
    colour: Annotated[board.Colour | None, RolledColour()] = None

    reaches = (Reach("square", step=turning("white", *board.COLOURS), most=1, vacant=True),)

    @rule("colour.current", "The Current Meeple can't colour a Square.", COLOURING)
    def is_waiting(self, state: Table, me: Meeple) -> Why:
        return "they are the Current Meeple" if state.current == me.name else None

    @rule("colour.white", "Only a white Square is coloured.", COLOURING)
    def is_white(self, state: Table, me: Meeple) -> Why:
        colour = state.colour(self.square)
        return None if colour == "white" else f"{self.square} is {colour}, not white"

    @rule("colour.occupied", "A Square that holds a Token can't be coloured.", COLOURING)
    def is_free(self, state: Table, me: Meeple) -> Why:
        return occupants(state, [self.square]) if state.holds_a_token(self.square) else None

    @rule("colour.daily", "A Meeple colours once a UTC day.", COLOURING, timed=True)
    def first_today(self, state: Table, me: Meeple, time: datetime | None) -> Why:
        if time and time.date() in me.coloured_on:
            return f"they have already coloured a Square on {time.date()} (UTC)"
        return None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        assert self.colour is not None
        events = [
            ColourRolled(me.name, self.colour, taken.source),
            *recolour(state, [self.square], self.colour),
        ]
        if taken.time:
            events.append(ColourDayUsed(me.name, taken.time.date()))
        return events

    def deed(self) -> str:
        return f"{self.meeple} coloured {self.square} {self.colour or ''}".rstrip()

    def rolled_for(self) -> str:
        return f"{self.verb} {self.square}"

    @property
    def unrolled(self) -> bool:
        return self.colour is None

    def rolled(self, state: Table, chance: Chance) -> Self:
        (face,) = state.held_roll(self.meeple, self.verb) or (chance(len(board.COLOURS)),)
        return self.having(colour=board.COLOURS[face])

    def rolls(self) -> Sequence[HeldRoll]:
        if self.colour is None:
            return ()
        return [HeldRoll(self.meeple, self.verb, (board.COLOURS.index(self.colour),))]


class Penalty(Format1Action, frozen=True):
    reaches = (Reach("sprint", "current", range),)

    @rule(
        "penalty.early",
        "A penalty needs a Turn 24 hours old, and 24 hours since the last penalty.",
        CLOCK,
        timed=True,
    )
    def is_due(self, state: Table, me: Meeple, time: datetime | None) -> Why:
        if state.current is None:
            return "nobody is Current"
        clocks = (
            (f"{state.current}'s Turn began", state.turn.began),
            ("the last penalty was", state.last_penalty),
        )
        running = [
            f"{what} at {stamp(since)}"
            for what, since in clocks
            if time and since and time - since < PATIENCE
        ]
        if time and running:
            return f"{listed(running)}, less than 24 hours before {stamp(time)}"
        return None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        events: list[Event] = [PenaltyClockSet(taken.time)]
        if state.current is not None and (sprint := state.meeples[state.current].sprint):
            events.append(SprintChanged(state.current, sprint - 1))
        return events

    def deed(self) -> str:
        return f"{self.meeple} called a penalty"
