"""Phase 6: the end of the Turn."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Annotated, Self

from ... import board
from ...board import ISLAND_OF, ISLANDS, SIZES, SPIRIT, Count, IslandName, Size, Square
from ...dice import Chance, HeldRoll, Roll
from ...events.base import Event
from ...events.island import GateSet, RoyalChanged
from ...events.meeple import ColourDayUsed, HandDrawn, HandReset, KittenAdopted, KittensTransferred, SprintChanged, TokenMoved, WorthinessChanged
from ...events.table import ColourRolled, PenaltyClockSet, RoyalHandClaimed
from ...events.taken import ActionTaken
from ...hands import FULL_HAND, describe, rank
from ...meeple import Meeple
from ...settings import other_choice
from ...table import Table
from ...words import commas, counted, listed, stamp
from ..articles import CLOCK, COLOURING, GATES, ROYALS, Why, rule
from ..gates import barring_crowns, landing
from ..parameters import Amount, AnIsland, AnyMeeple, Dice, Either, Flag, OneSquare, RolledColour, SquarePair, Squares, Token
from ..play import Format1Action
from ..reach import Reach, to, turning
from .common import OwnToken, carriers, kittens_cap, leave_order, occupants, original, over_cap, put, recolour, spend_kitten, whereabouts


class End(Format1Action, frozen=True):
    phase = 6
    limit = "none"
    reaches = (Reach("order"),)

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return leave_order(state, me.name, taken.time)

    def deed(self) -> str:
        return f"{self.meeple} ended their Turn"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        return [cls(me.name)]
