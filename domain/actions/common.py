"""Conditions and effects that several actions share."""

from collections.abc import Iterable
from datetime import datetime

from .. import dice
from ..board import ISLAND_OF, Colour, Size
from ..events.base import Event
from ..events.island import SquareRecoloured
from ..events.meeple import KittenSpent, TokenMoved
from ..events.table import OrderChanged, TurnBegan
from ..events.verdicts import Breach
from ..meeple import Meeple
from ..settings import kitten_caps
from ..state import State
from ..words import counted, listed
from .base import held_roll


def whereabouts(state: State, meeple: Meeple, token: Size) -> str:
    at = meeple.positions[token]
    colour = state.colour(at)
    return f"{token} is on {at}, which " + (f"is {colour}" if colour else "has no colour")


def occupants(state: State, squares: Iterable[int]) -> str:
    """`22 holds Bob's small and big Tokens and 23 holds Cy's medium Token`."""

    def holders(square: int) -> Iterable[str]:
        for meeple in state.active():
            if tokens := meeple.tokens_at(square):
                yield f"{meeple.name}'s {listed(tokens)} Token{'s' * (len(tokens) > 1)}"

    return listed(f"{square} holds {listed(holders(square))}" for square in squares)


def impossible_roll(state: State, meeple: Meeple, roll: dice.Roll) -> list[Breach]:
    faces = state.dice(meeple)
    if roll in dice.possible_rolls(faces):
        return []
    reason = f"{roll[0]} and {roll[1]} can't come from {meeple.dice} dice, which are {faces}"
    return [
        Breach("dice.faces", reason, f"dice.{meeple.dice}" if faces == dice.SICHERMAN else None)
    ]


def roll_for(state: State, meeple: str, purpose: str, chance: dice.Chance) -> dice.Roll:
    faces = state.dice(state.meeples[meeple])
    held = state.held and held_roll(state, meeple, purpose)
    # Held dice lapse if the Meeple's dice have changed since and can no longer show them.
    if held and (held[0], held[1]) in dice.possible_rolls(faces):
        return held[0], held[1]
    return dice.roll(faces, chance)


def kitten_room(state: State, meeple: Meeple, token: Size) -> int | None:
    """How many more Kittens the Token may hold; None if there is no cap."""
    cap = kitten_caps(state.settings["kitten-caps"]).get(token)
    return None if cap is None else cap - meeple.kittens[token]


def over_cap(state: State, meeple: Meeple, token: Size, gain: int) -> list[Breach]:
    room = kitten_room(state, meeple, token)
    if room is None or gain <= room:
        return []
    holds = meeple.kittens[token]
    reason = f"that leaves {token} with {counted(holds + gain, 'Kitten')}, over its cap of "
    return [Breach("kittens.cap", reason + str(holds + room), "kitten-caps")]


def put(meeple: Meeple, token: Size, to: int) -> Event:
    return TokenMoved(meeple.name, token, meeple.positions[token], to)


def spend_kitten(meeple: Meeple, token: Size) -> list[Event]:
    holds = meeple.kittens[token]
    return [KittenSpent(meeple.name, token, holds - 1)] if holds else []


def recolour(state: State, squares: Iterable[int], colour: Colour) -> list[Event]:
    return [
        SquareRecoloured(ISLAND_OF[square], square, was, colour)
        for square in squares
        if (was := state.colour(square)) not in (None, colour)
    ]


def begin_turn(order: tuple[str, ...], time: datetime | None) -> list[Event]:
    return [OrderChanged(order), TurnBegan(order[0] if order else None, time)]


def leave_order(state: State, meeple: str, time: datetime | None) -> list[Event]:
    if meeple not in state.order:
        return []
    place = state.order.index(meeple)
    order = state.order[:place] + state.order[place + 1 :]
    return [OrderChanged(order)] if place else begin_turn(order, time)
