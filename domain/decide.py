"""The one judge: live play, audits, `legal`, rulings and bots all come through here."""

from datetime import datetime

from .actions import TURN_TABLE, Action, End, MeepleAction, Move, TurnAction
from .board import ISLAND_OF, ISLANDS
from .entry import ActionTaken
from .events.base import Event
from .events.table import RollReleased, TurnAdvanced, TurnBegan
from .events.verdicts import Breach, FoulRecorded
from .meeple import Meeple
from .state import State
from .words import listed

MANDATORY = tuple(kind for kind in TURN_TABLE if kind.mandatory)


def decide(state: State, taken: ActionTaken) -> list[Event]:
    """The verdict on an action, if it is a foul, and then its effects. Changes nothing."""
    action = taken.action
    breaches = judge(state, action, taken.time)
    events = action.effects(state, taken)
    if breaches:
        events.insert(0, FoulRecorded(state.round, action.deed(), tuple(breaches)))
    if isinstance(action, TurnAction) and _is_recorded(state, action):
        turn = state.turn
        last = action.tokens()[0] if action.sets_last else turn.last
        events.append(TurnAdvanced(max(turn.phase, action.phase), action.use(), last))
    if state.held:
        events += _released(state, action, events)
    return events


def judge(state: State, action: Action, time: datetime | None = None) -> list[Breach]:
    """Every rule that the action would break. It need not have been rolled for yet."""
    breaches = []
    if isinstance(action, MeepleAction):
        meeple = state.meeples[action.meeple]
        if meeple.idle:
            breaches.append(Breach("meeple.idle", f"{meeple.name} is idle", "idling"))
        if isinstance(action, TurnAction):
            if action.in_turn(state):
                breaches += _out_of_turn(state, meeple, action)
            if action.needs:
                breaches += _off_island(meeple, action)
    breaches += action.conditions(state, time)
    return breaches


def owed(state: State, meeple: Meeple, before_phase: int = End.phase) -> list[TurnAction]:
    """The mandatory actions that the Current Meeple can take now, in Phases before that one."""
    debts: list[TurnAction] = []
    phase = state.turn.phase
    for kind in MANDATORY:
        if phase <= kind.phase < before_phase and kind.compulsory(state):
            for action in kind.candidates(state, meeple):
                if is_possible(state, meeple, action):
                    debts.append(action)
                    before_phase = kind.phase + 1  # Later Phases can't be reached yet.
    return debts


def is_possible(state: State, meeple: Meeple, action: TurnAction) -> bool:
    """Whether the Current Meeple could take it, once the Turn is in its Phase."""
    return not (
        (action.needs and _off_island(meeple, action))
        or (action.in_turn(state) and action.over_limit(state))
        or action.conditions(state, None)
    )


def describe_debts(debts: list[TurnAction]) -> str:
    """`move small, move big and rust`."""
    return listed(dict.fromkeys(debt.use() for debt in debts))


def _out_of_turn(state: State, meeple: Meeple, action: TurnAction) -> list[Breach]:
    if not state.order or state.order[0] != meeple.name:
        whose = f"it is {state.current}'s Turn" if state.order else "nobody is Current"
        return [Breach("turn.current", whose)]
    breaches = []
    phase = state.turn.phase
    if action.phase < phase:
        reason = f"that belongs to Phase {action.phase} and the Turn is in Phase {phase}"
        breaches.append(Breach("turn.phase", reason))
    elif action.phase > phase and (debts := owed(state, meeple, action.phase)):
        only_more_moves = all(isinstance(debt, Move) for debt in debts) and len(debts) < 3
        reason = f"they still owe {describe_debts(debts)}"
        breaches.append(Breach("turn.owed", reason, "must-move" if only_more_moves else None))
    if breach := action.over_limit(state):
        breaches.append(breach)
    return breaches


def _off_island(meeple: Meeple, action: TurnAction) -> list[Breach]:
    assert action.needs is not None
    title, at = ISLANDS[action.needs].title, meeple.positions
    if tokens := action.tokens():
        away = [f"{t} is on {at[t]}" for t in tokens if ISLAND_OF.get(at[t]) != action.needs]
        return [Breach("turn.island", f"{listed(away)}, not on {title}", "islands")] if away else []
    if meeple.tokens_on(action.needs):
        return []
    return [Breach("turn.island", f"they have no Token on {title}", "islands")]


def _is_recorded(state: State, action: TurnAction) -> bool:
    """An `end` leaves no record: the next Turn has begun."""
    return state.current == action.meeple and type(action) is not End and action.in_turn(state)


def _released(state: State, action: Action, events: list[Event]) -> list[Event]:
    """Held rolls go when their action is retaken, or when their Meeple's Turn is over."""
    retaken = {(roll.meeple, roll.purpose) for roll in action.rolls()}
    turn_over = any(isinstance(event, TurnBegan) for event in events)
    released: list[Event] = []
    for held in state.held:
        if (held.meeple, held.purpose) in retaken or (turn_over and held.meeple == state.current):
            retaken.discard((held.meeple, held.purpose))
            released.append(RollReleased(held))
    return released
