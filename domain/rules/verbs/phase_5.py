"""Phase 5: the Royal Hand, crowns and Gates."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from ...board import ISLANDS, IslandName
from ...events.base import Event
from ...events.island import GateSet, RoyalChanged
from ...events.meeple import WorthinessChanged
from ...events.table import RoyalHandClaimed
from ...events.taken import ActionTaken
from ...hands import FULL_HAND, describe, rank
from ...meeple import Meeple
from ...settings import other_choice
from ...table import Table
from ...words import listed
from ..articles import GATES, ROYALS, Why, rule
from ..gates import barring_crowns
from ..meeple_action import Format1Action
from ..parameters import AnIsland, Either
from ..reach import Reach, to
from .common import original, put

GATE_ROUNDS = 3
ISLAND_OF_GATE = {span.gate: island for island, span in ISLANDS.items()}


def is_higher(hand: Sequence[int], state: Table, other_number: str) -> bool:
    return rank(hand, other_number).beats(rank(state.royal_hand, other_number))


def _ends_higher(state: Table, _: object, end: Mapping[str, object]) -> bool:
    hand = end.get("royal-hand")
    if not isinstance(hand, tuple) or len(hand) > FULL_HAND:
        return True
    return is_higher(hand, state, state.settings["other-number"])


class Claim(Format1Action, frozen=True):
    phase = 5
    needs = "kahuna"
    reaches = (Reach("royal-hand", only_if=_ends_higher), Reach("claimed", "own"), Reach("royal"))

    @classmethod
    def phase_under(cls, settings: Mapping[str, str]) -> int | None:
        return None if settings["kahuna"] == "original" else cls.phase

    @rule("claim.rank", "A claim needs a Hand above the Royal Hand.", "T D", "other-number")
    def is_above(self, state: Table, me: Meeple) -> Why:
        reading = state.settings["other-number"]
        if is_higher(me.hand, state, reading):
            return None
        ours, royal = describe(me.hand, reading), describe(state.royal_hand, reading)
        reason = f"their Hand, {ours}, is not above the Royal Hand, {royal}"
        if len(me.hand) < FULL_HAND:
            return reason, "unranked"
        arguable = is_higher(me.hand, state, other_choice("other-number", reading))
        return reason, "other-number" if arguable else None

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        events: list[Event] = [RoyalHandClaimed(me.hand, me.name)]
        if not me.claimed:
            events.append(WorthinessChanged(me.name, True))
        if original(state) and not barring_crowns(state, me.name, "kahuna"):
            events.append(RoyalChanged("kahuna", me.name))
        return events

    def deed(self) -> str:
        return f"{self.meeple} claimed the Royal Hand"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        higher = me.hand and is_higher(me.hand, state, state.settings["other-number"])
        return [cls(me.name)] if higher else ()


class Crown(Format1Action, frozen=True):
    island: Annotated[IslandName, AnIsland()]

    phase = 5
    reaches = (
        Reach("royal"),
        *(Reach("position", "own", to(s.lowest), f"royal.{name}") for name, s in ISLANDS.items()),
    )

    @rule("crown.gate", "A crown needs a Token on that Island's closed Gate.")
    def on_its_gate(self, state: Table, me: Meeple) -> Why:
        gate = ISLANDS[self.island].gate
        if not me.tokens_at(gate):
            return f"they have no Token on its Gate at {gate}"
        return f"its Gate at {gate} is open" if state.islands[self.island].gate_open else None

    @rule("crown.single", "A Royal of one Island can't take another.", ROYALS, "one-crown")
    def has_no_other(self, state: Table, me: Meeple) -> Why:
        if crowns := barring_crowns(state, me.name, self.island):
            titles = listed(ISLANDS[name].title for name in crowns)
            return f"they are already Royal of {titles}", "one-crown"
        return None

    @rule(
        "crown.worthy",
        "Where the setting asks it, a crown needs Worthiness of that Gate.",
        GATES,
        "crown-needs-worthy",
    )
    def is_worthy(self, state: Table, me: Meeple) -> Why:
        if state.settings["crown-needs-worthy"] == "off" or state.rules.worthy(
            state, me, self.island
        ):
            return None
        return (
            f"they are not Worthy of its Gate at {ISLANDS[self.island].gate}",
            "crown-needs-worthy",
        )

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        lowest = ISLANDS[self.island].lowest
        sent_back = [put(me, token, lowest) for token in me.tokens_on(self.island)]
        return [RoyalChanged(self.island, me.name), *sent_back]

    def deed(self) -> str:
        return f"{self.meeple} took the crown of {ISLANDS[self.island].title}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        reached = ISLAND_OF_GATE.keys() & me.positions.values()
        return [cls(me.name, ISLAND_OF_GATE[gate]) for gate in sorted(reached)] if reached else ()


class Gate(Format1Action, frozen=True):
    island: Annotated[IslandName, AnIsland(before=1)]
    open: Annotated[bool, Either("open", "closed")]

    phase = 5
    reaches = (Reach("gate"),)

    @rule("gate.round", "Gates are set only in a round divisible by 3.")
    def in_its_round(self, state: Table, me: Meeple) -> Why:
        if state.round % GATE_ROUNDS:
            return f"round {state.round} is not divisible by {GATE_ROUNDS}"
        return None

    @rule("gate.royal", "Only its Royal sets an Island's Gate.")
    def is_its_royal(self, state: Table, me: Meeple) -> Why:
        if (royal := state.islands[self.island].royal) == me.name:
            return None
        return f"its Royal is {royal}" if royal else "it has no Royal"

    def effects(self, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        return [GateSet(self.island, self.open)]

    def deed(self) -> str:
        did = "opened" if self.open else "closed"
        return f"{self.meeple} {did} the Gate of {ISLANDS[self.island].title}"

    @classmethod
    def narrowed(cls, state: Table, me: Meeple) -> Sequence[Self]:
        crowns = state.crowns(me.name)
        return [cls(me.name, island, opens) for island in crowns for opens in (True, False)]
