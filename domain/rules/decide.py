"""The one judge: live play, audits, `legal`, rulings and bots all come through here."""

from datetime import datetime
from typing import Any

from ..action import Action
from ..board import SIZES
from ..dice import Chance
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import DiceRolled, TurnAdvanced
from ..events.taken import ActionTaken
from ..events.verdicts import Breach, FoulRecorded
from ..meeple import Meeple
from ..state import State
from ..words import listed
from .amendments.triggers import fired, occasions
from .held import released
from .lines import Line
from .play import MeepleAction
from .rounds import Round
from .ruleset import LAST_PHASE
from .verb import Verb
from .verbs import Move


def decide(state: State, taken: ActionTaken) -> list[Event]:
    """The verdict on an action, if it is a foul, and then its effects. Changes nothing."""
    if breaches := judge(state, taken.action, taken.time):
        foul = FoulRecorded(state.round, taken.action.deed(), tuple(breaches))
        return [foul, *effects(state, taken)]
    return effects(state, taken)


def judge(state: State, asked: Action, time: datetime | None = None) -> list[Breach]:
    """Every rule that the action would break. It need not have been rolled for yet."""
    verb = state.rules.verbs.get(asked.verb)
    if verb is None:
        return _line(asked).breaches(state)
    action: Any = asked  # A MeepleAction; `isinstance` is too slow to say so here.
    if verb.flaw and (flaw := verb.flaw(action)):
        raise MalformedError(flaw)
    name, phase, order, conditions = action.meeple, verb.phase, state.order, verb.conditions
    me = state.meeples[name]
    breaches = [Breach("meeple.idle", f"{name} is idle", "idling")] if me.idle else []
    if phase and not (order and order[0] == name):
        whose = f"it is {order[0]}'s Turn" if order else "nobody is Current"
        breaches.append(Breach("turn.current", whose))
        conditions = tuple(condition for condition in conditions if condition.rule != "turn.once")
    elif phase and phase != state.turn.phase:
        breaches += _out_of_phase(state, me, phase)
    for condition in conditions:
        if why := condition.check(action, state, me):
            breaches.append(condition.breach(why))
    for condition in verb.clocks:
        if why := condition.check(action, state, me, time):
            breaches.append(condition.breach(why))
    return [b for b in breaches if b.rule not in verb.waived] if breaches else breaches


def effects(state: State, taken: ActionTaken) -> list[Event]:
    """What an action does, legal or not."""
    action: Any = taken.action
    verb = state.rules.verbs.get(action.verb)
    if verb is None:
        events = _line(action).effects(state, taken)
        if type(action) is Round and (triggers := state.rules.triggers):
            events += fired(triggers, state, events, iter([("round", {})]))
    else:
        name, phase, order = action.meeple, verb.phase, state.order
        events = []
        for argument in verb.dice:
            events.append(DiceRolled(name, getattr(action, argument), taken.source))
        events += verb.effects(action, state, state.meeples[name], taken)
        if triggers := state.rules.triggers:
            events += fired(triggers, state, events, occasions(state, events))
        # An `end` leaves no record: the next Turn has begun.
        if phase and phase < LAST_PHASE and order and order[0] == name:
            turn = state.turn
            last = getattr(action, verb.moves) if verb.moves else turn.last
            events.append(
                TurnAdvanced(turn.phase if turn.phase > phase else phase, verb.use(action), last)
            )
    if state.held:
        events += released(state, action, events)
    return events


def rolled(state: State, action: Action, chance: Chance) -> Action:
    """The same action with whatever it leaves to the referee rolled."""
    assert isinstance(action, MeepleAction | Line)
    return action.rolled(state, chance)


def owed(state: State, me: Meeple, before_phase: int = LAST_PHASE) -> list[MeepleAction]:
    """The mandatory actions that the Current Meeple can take now, in Phases before that one."""
    first = first_debt(state, me, before_phase)
    if first is None or first.phase is None:
        return []
    return [  # Those of later Phases can't be reached yet.
        action
        for verb in state.rules.left_behind[first.phase, first.phase + 1]
        if verb.is_compulsory(state)
        for action in verb.candidates(state, me)
        if verb.allows(action, state, me)
    ]


def first_debt(state: State, me: Meeple, before_phase: int = LAST_PHASE) -> Verb | None:
    for verb in state.rules.left_behind[state.turn.phase, before_phase]:
        for action in verb.candidates(state, me):
            if verb.allows(action, state, me) and verb.is_compulsory(state):
                return verb
    return None


def describe_debts(state: State, debts: list[MeepleAction]) -> str:
    """`move small, move big and rust`, or where any one move will do, `a move and rust`."""
    one_move = state.settings["must-move"] == "one"
    names = (
        "a move" if one_move and isinstance(debt, Move) else state.rules.verbs[debt.verb].use(debt)
        for debt in debts
    )
    return listed(dict.fromkeys(names))


def _line(action: Action) -> Line:
    if not isinstance(action, Line):
        raise MalformedError(f"the rules in force have no verb {action.verb}")
    return action


def _out_of_phase(state: State, me: Meeple, phase: int) -> list[Breach]:
    if phase < (now := state.turn.phase):
        return [
            Breach("turn.phase", f"that belongs to Phase {phase} and the Turn is in Phase {now}")
        ]
    if first_debt(state, me, phase) is None:
        return []
    debts = owed(state, me, phase)
    only_more_moves = all(isinstance(debt, Move) for debt in debts) and len(debts) < len(SIZES)
    reason = f"they still owe {describe_debts(state, debts)}"
    return [Breach("turn.owed", reason, "must-move" if only_more_moves else None)]
