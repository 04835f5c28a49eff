"""The one judge: live play, audits, `legal`, rulings and bots all come through here."""

from datetime import datetime

from ..actions import TURN_TABLE, Action, End, Move, TurnAction
from ..board import ISLAND_OF, ISLANDS, SIZES
from ..entry import ActionTaken
from ..events.base import Event
from ..events.table import RollReleased, TurnAdvanced, TurnBegan
from ..events.verdicts import Breach, FoulRecorded
from ..meeple import Meeple
from ..state import State
from ..words import listed

LAST_PHASE = End.phase
PHASES = range(1, LAST_PHASE + 1)
# The mandatory verbs that a Turn leaves behind as it goes from one Phase to another.
LEFT_BEHIND = {
    (left, entered): [k for k in TURN_TABLE if k.mandatory and left <= k.phase < entered]
    for left in PHASES
    for entered in PHASES
}


def decide(state: State, taken: ActionTaken) -> list[Event]:
    """The verdict on an action, if it is a foul, and then its effects. Changes nothing."""
    action = taken.action
    if isinstance(action, TurnAction):
        in_turn = not (action.freed_by and action.is_freed(state))
        breaches = _judge_turn_action(state, action, in_turn)
        events = action.effects(state, taken)
        # An `end` leaves no record: the next Turn has begun.
        if (
            in_turn
            and action.phase < LAST_PHASE
            and state.order
            and state.order[0] == action.meeple
        ):
            turn = state.turn
            phase = turn.phase if turn.phase > action.phase else action.phase
            last = action.tokens()[0] if action.sets_last else turn.last
            events.append(TurnAdvanced(phase, action.use(), last))
    else:
        breaches = judge(state, action, taken.time)
        events = action.effects(state, taken)
    if breaches:
        events.insert(0, FoulRecorded(state.round, action.deed(), tuple(breaches)))
    if state.held:
        events += _released(state, action, events)
    return events


def judge(state: State, action: Action, time: datetime | None = None) -> list[Breach]:
    """Every rule that the action would break. It need not have been rolled for yet."""
    if isinstance(action, TurnAction):
        return _judge_turn_action(state, action, not action.is_freed(state))
    actor = action.actor
    breaches = [_idle(actor)] if actor is not None and state.meeples[actor].idle else []
    return [*breaches, *action.conditions(state, time)]


def _judge_turn_action(state: State, action: TurnAction, in_turn: bool) -> list[Breach]:
    meeple = state.meeples[action.meeple]
    breaches = [_idle(meeple.name)] if meeple.idle else []
    if in_turn and state.order and state.order[0] == meeple.name:
        if action.phase != state.turn.phase and (breach := _out_of_phase(state, meeple, action)):
            breaches.append(breach)
        if breach := action.over_limit(state):
            breaches.append(breach)
    elif in_turn:
        whose = f"it is {state.current}'s Turn" if state.order else "nobody is Current"
        breaches.append(Breach("turn.current", whose))
    if action.needs:
        breaches += _off_island(meeple, action)
    breaches += action.conditions(state, None)
    return breaches


def owed(state: State, meeple: Meeple, before_phase: int = LAST_PHASE) -> list[TurnAction]:
    """The mandatory actions that the Current Meeple can take now, in Phases before that one."""
    first = first_debt(state, meeple, before_phase)
    if first is None:
        return []
    return [  # Those of later Phases can't be reached yet.
        action
        for kind in LEFT_BEHIND[first.phase, first.phase + 1]
        if kind.compulsory(state)
        for action in kind.candidates(state, meeple)
        if is_possible(state, meeple, action)
    ]


def first_debt(state: State, meeple: Meeple, before_phase: int = LAST_PHASE) -> TurnAction | None:
    for kind in LEFT_BEHIND[state.turn.phase, before_phase]:
        for action in kind.candidates(state, meeple):
            if kind.compulsory(state) and is_possible(state, meeple, action):
                return action
    return None


def is_possible(state: State, meeple: Meeple, action: TurnAction) -> bool:
    """Whether the Current Meeple could take it, once the Turn is in its Phase."""
    return not (
        (action.needs and _off_island(meeple, action))
        or (action.over_limit(state) and not action.is_freed(state))
        or action.conditions(state, None)
    )


def describe_debts(state: State, debts: list[TurnAction]) -> str:
    """`move small, move big and rust`, or where any one move will do, `a move and rust`."""
    one_move = state.settings["must-move"] == "one"
    names = ("a move" if one_move and isinstance(debt, Move) else debt.use() for debt in debts)
    return listed(dict.fromkeys(names))


def _idle(name: str) -> Breach:
    return Breach("meeple.idle", f"{name} is idle", "idling")


def _out_of_phase(state: State, meeple: Meeple, action: TurnAction) -> Breach | None:
    if action.phase < (phase := state.turn.phase):
        reason = f"that belongs to Phase {action.phase} and the Turn is in Phase {phase}"
        return Breach("turn.phase", reason)
    if first_debt(state, meeple, action.phase) is None:
        return None
    debts = owed(state, meeple, action.phase)
    only_more_moves = all(isinstance(debt, Move) for debt in debts) and len(debts) < len(SIZES)
    reason = f"they still owe {describe_debts(state, debts)}"
    return Breach("turn.owed", reason, "must-move" if only_more_moves else None)


def _off_island(meeple: Meeple, action: TurnAction) -> list[Breach]:
    island, at, tokens = action.needs, meeple.positions, action.tokens()
    assert island is not None
    if not tokens:
        if meeple.is_on(island):
            return []
        reason = f"they have no Token on {ISLANDS[island].title}"
    elif away := [f"{t} is on {at[t]}" for t in tokens if ISLAND_OF.get(at[t]) != island]:
        reason = f"{listed(away)}, not on {ISLANDS[island].title}"
    else:
        return []
    return [Breach("turn.island", reason, "islands")]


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
