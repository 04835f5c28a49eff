"""Conditions and effects that several actions share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from ...board import ISLAND_OF, SIZES, Colour, Size
from ...events.base import Event
from ...events.island import SquareRecoloured
from ...events.meeple import KittenSpent, TokenMoved
from ...events.table import OrderChanged, TurnBegan
from ...meeple import Meeple
from ...settings import kitten_caps
from ...table import Table
from ...words import counted, listed
from ..articles import Why, rule
from ..parameters import Token

OwnToken = Annotated[Size, Token()]
kittens_cap = rule("kittens.cap", "No gain may leave a Token above its cap.", "D", "kitten-caps")


def original(state: Table) -> bool:
    return state.settings["kahuna"] == "original"


def carriers(meeple: Meeple) -> list[Size]:
    """The Tokens that hold a Kitten."""
    return [*filter(meeple.kittens.get, SIZES)]


def whereabouts(state: Table, meeple: Meeple, token: Size) -> str:
    at = meeple.positions[token]
    colour = state.colour(at)
    return f"{token} is on {at}, which " + (f"is {colour}" if colour else "has no colour")


def occupants(state: Table, squares: Iterable[int]) -> str:
    """`22 holds Bob's small and big Tokens and 23 holds Cy's medium Token`."""

    def holders(square: int) -> Iterable[str]:
        for meeple in state.active():
            if tokens := meeple.tokens_at(square):
                yield f"{meeple.name}'s {listed(tokens)} Token{'s' * (len(tokens) > 1)}"

    return listed(f"{square} holds {listed(holders(square))}" for square in squares)


def over_cap(state: Table, meeple: Meeple, token: Size, gain: int) -> Why:
    cap, holds = kitten_caps(state.settings["kitten-caps"]).get(token), meeple.kittens[token] + gain
    if cap is None or holds <= cap:
        return None
    reason = f"that leaves {token} with {counted(holds, 'Kitten')}, over its cap of {cap}"
    return reason, "kitten-caps"


def put(meeple: Meeple, token: Size, to: int) -> Event:
    return TokenMoved(meeple.name, token, meeple.positions[token], to)


def spend_kitten(meeple: Meeple, token: Size) -> list[Event]:
    holds = meeple.kittens[token]
    return [KittenSpent(meeple.name, token, holds - 1)] if holds else []


def recolour(state: Table, squares: Iterable[int], colour: Colour) -> list[Event]:
    return [
        SquareRecoloured(ISLAND_OF[square], square, was, colour)
        for square in squares
        if (was := state.colour(square)) not in (None, colour)
    ]


def begin_turn(order: tuple[str, ...], time: datetime | None) -> list[Event]:
    return [OrderChanged(order), TurnBegan(order[0] if order else None, time)]


def leave_order(state: Table, meeple: str, time: datetime | None) -> list[Event]:
    if meeple not in state.order:
        return []
    place = state.order.index(meeple)
    order = state.order[:place] + state.order[place + 1 :]
    return [OrderChanged(order)] if place else begin_turn(order, time)
