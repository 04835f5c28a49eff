"""The one judge: live play, audits, `legal`, rulings and bots all come through here."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ..action import Action
from ..board import SIZES
from ..dice import Chance
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import DiceRolled, RollReleased, TurnAdvanced, TurnBegan
from ..events.taken import ActionTaken
from ..events.verdicts import Breach, FoulRecorded
from ..meeple import Meeple
from ..state import State
from ..table import Table
from ..words import listed
from .allowance import charge
from .amendments.triggers import fired, occasions, occasions_of_a_line
from .amendments.victory import Victory, has_won
from .clerical import Idle
from .lines import Line
from .meeple_action import MeepleAction
from .rounds import Round
from .ruleset import LAST_PHASE
from .verb import Verb, binds
from .verbs import Move


def decide(state: State, taken: ActionTaken) -> list[Event]:
    """The verdict on an action, if it is a foul, and then its effects. Changes nothing."""
    if breaches := judge(state, taken.action, taken.time):
        foul = FoulRecorded(state.round, taken.action.deed(), tuple(breaches))
        return [foul, *effects(state, taken)]
    return effects(state, taken)


def judge(state: State, asked: Action, time: datetime | None = None) -> list[Breach]:
    """Every rule that the action would break. It need not have been rolled for yet."""
    rules = state.rules
    verb = rules.verbs.get(asked.verb)
    if verb is None:
        breaches = _line(asked).breaches(state)
        return breaches + _game_over(state) if type(asked) is Round else breaches
    if time and rules.enactments:
        state = state.at(time)
    action: Any = asked  # A MeepleAction; `isinstance` is too slow to say so here.
    if verb.flaw and (flaw := verb.flaw(action)):
        raise MalformedError(flaw)
    name, phase, order, conditions = action.meeple, verb.phase, state.order, verb.conditions
    me = state.meeples[name]
    breaches = [Breach("meeple.idle", f"{name} is idle", "idling")] if me.idle else []
    if phase and not (order and order[0] == name):
        whose = f"it is {order[0]}'s Turn" if order else "nobody is Current"
        breaches.append(Breach("turn.current", whose))
        conditions = tuple(c for c in conditions if binds(c, state, me))
    elif phase and phase != state.turn.phase:
        breaches += _out_of_phase(state, me, phase, time)
    for condition in conditions:
        if why := condition.check(action, state, me):
            breaches.append(condition.breach(why))
    for condition in verb.clocks:
        if why := condition.check(action, state, me, time):
            breaches.append(condition.breach(why))
    if rules.victory:
        breaches += _game_over(state)
    return [b for b in breaches if b.rule not in verb.waived] if breaches else breaches


def effects(state: State, taken: ActionTaken) -> list[Event]:
    """What an action does, legal or not."""
    action: Any = taken.action
    rules = state.rules
    verb = rules.verbs.get(action.verb)
    if taken.time and (rules.enactments or verb is None):
        state = state.at(taken.time)
    if verb is None:
        events = _line(action).effects(state, taken)
        if type(action) in (Round, Idle) and (triggers := rules.triggers):
            events += fired(triggers, state, events, occasions_of_a_line(action.verb, events))
    else:
        name, phase, order = action.meeple, verb.phase, state.order
        events = []
        for argument in verb.dice:
            events.append(DiceRolled(name, getattr(action, argument), taken.source))
        events += verb.effects(action, state, state.meeples[name], taken)
        if triggers := rules.triggers:
            events += fired(triggers, state, events, occasions(state, events))
        # An `end` has no TurnAdvanced, since the next Turn has begun.
        if phase and phase < LAST_PHASE and order and order[0] == name:
            turn = state.turn
            last = getattr(action, verb.moves) if verb.moves else turn.last
            events.append(
                TurnAdvanced(turn.phase if turn.phase > phase else phase, verb.use(action), last)
            )
    if rules.victory:
        events += _won(rules.victory, state.after(events))
    if state.held:
        events += released(state, action, events)
    return events


def _won(victory: Victory, after: State) -> list[Event]:
    """The win that a line brings about. A test isn't asked on the line that replaces it."""
    stands = after.rules.victory and after.rules.victory.action == victory.action
    return victory.found(after) if stands and not after.winners else []


def _game_over(state: State) -> list[Breach]:
    if (victory := state.rules.victory) and (winners := state.winners):
        return [victory.game_over.breach(f"the game is over, as {has_won(winners)}")]
    return []


def rolled(state: State, action: Action, chance: Chance) -> Action:
    """The same action with whatever it leaves to the referee rolled."""
    assert isinstance(action, MeepleAction | Line)
    return action.rolled(state, chance)


def owed(
    state: State, me: Meeple, before_phase: int = LAST_PHASE, time: datetime | None = None
) -> Iterator[MeepleAction]:
    """The mandatory actions that the Current Meeple can take, in the first Phase that has any."""
    found = None
    for verb in state.rules.left_behind[state.turn.phase, before_phase]:
        if found and found.phase != verb.phase:
            return
        for action in verb.candidates(state, me) if verb.is_owed(state) else ():
            if verb.allows(action, state, me, time):
                found = verb
                yield action
        charge(0)  # Stop if the allowance ran out, since that search may have missed a debt.


def first_debt(
    state: State, me: Meeple, before_phase: int = LAST_PHASE, time: datetime | None = None
) -> Verb | None:
    """The verb of the first action that is `owed`, found faster."""
    for verb in state.rules.left_behind[state.turn.phase, before_phase]:
        for action in verb.candidates(state, me):
            if verb.allows(action, state, me, time) and verb.is_owed(state):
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


def _out_of_phase(state: State, me: Meeple, phase: int, time: datetime | None) -> list[Breach]:
    if phase < (now := state.turn.phase):
        return [
            Breach("turn.phase", f"that belongs to Phase {phase} and the Turn is in Phase {now}")
        ]
    if first_debt(state, me, phase, time) is None:
        return []
    debts = list(owed(state, me, phase, time))
    only_more_moves = all(isinstance(debt, Move) for debt in debts) and len(debts) < len(SIZES)
    reason = f"they still owe {describe_debts(state, debts)}"
    return [Breach("turn.owed", reason, "must-move" if only_more_moves else None)]


def released(state: Table, action: Action, events: list[Event]) -> list[Event]:
    """Release the held rolls that the action retakes. Edition 1's also end with their Turn."""
    retaken = [state.earliest_held(roll.meeple, roll.purpose) for roll in action.rolls()]
    turn_over = any(isinstance(event, TurnBegan) for event in events)
    return [
        RollReleased(held)
        for held in state.held
        if any(held is roll for roll in retaken)
        or (held.round is None and turn_over and held.meeple == state.current)
    ]
