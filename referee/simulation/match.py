"""One simulated game."""

import traceback
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from msgspec import Struct

from ...domain.board import ISLAND_OF
from ...domain.errors import BoardgamiaError, MalformedError
from ...domain.events.base import Event
from ...domain.events.island import GateSet, RoyalChanged
from ...domain.events.table import RoyalHandClaimed
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import EffectFailed, FoulRecorded
from ...domain.limits import MAX_ACTIONS
from ...domain.notation import lexer, writer
from ...domain.notation.reader import Reader
from ...domain.rules.decide import decide, effects, judge
from ...domain.rules.legal import Legal
from ...domain.rules.play import MeepleAction
from ...domain.rules.rounds import Round
from ...domain.rules.verbs import Colour, End
from ...domain.state import State
from .bots import Bot, bot_named, seeded
from .sides import Side
from .values import amounts, new_values

FIRST_DAY = datetime(2025, 2, 1, tzinfo=UTC)
DAY = timedelta(days=1)
LONGEST_TURN = 200  # Actions. An amendment can make a debt that is never paid off.
_NOTABLE = frozenset((FoulRecorded, EffectFailed, RoyalChanged, GateSet, RoyalHandClaimed))


class Plan(Struct, frozen=True):
    """All that a worker needs. There is one of `sides`, or two to compare."""

    opening: State
    seats: dict[str, str]  # Each active Meeple's bot.
    sides: list[Side]
    rounds: int
    seed: int
    written: bool
    classes: dict[str, type[Bot]] = {}  # The bots that were given as classes, by name.


class Outcome(Struct, frozen=True):
    """`counts` leaves out what never happened. Rounds count from where the bots took over.

    `stuck` is the verb that kept a Turn from ending, if the game was given up for that.
    """

    actions: int
    counts: dict[str, int]
    transcript: str
    stuck: str | None


class Match:
    """A round is a day: each Meeple may colour one Square, after its own Turn."""

    def __init__(self, plan: Plan, game: int, side: Side) -> None:
        self.plan = plan
        self.state = plan.opening.copy()
        self.counts: Counter[str] = Counter()
        self.verbs = Counter[str]()
        self.lines: list[str] = []
        self.round = 0
        self.stuck: str | None = None
        self.today = _first_day(self.state)
        # Chance of its own for each purpose, so that a rule which changes one Meeple's choices
        # leaves the other dice as they were, and compared games stay alike for longer.
        self.dice = {name: seeded(plan.seed, game, "dice", name) for name in plan.seats}
        self.whims = {name: seeded(plan.seed, game, "bot", name) for name in plan.seats}
        self.order_dice = seeded(plan.seed, game, "order")
        self.bots = {
            name: (plan.classes.get(bot) or bot_named(bot))() for name, bot in plan.seats.items()
        }
        for taken in side.lines():
            self._take(taken)

    def play(self) -> Outcome:
        state = self.state
        while not (state.all_crowned or self.stuck) and state.action < MAX_ACTIONS - 100:
            if not state.order:
                if self.round == self.plan.rounds:
                    break
                self.round += 1
                self.today += DAY
                order = Round().rolled(state, self.order_dice)
                self._take(ActionTaken(order, self.today, source="here"))
            self._turn(state.order[0])
        return self._outcome()

    def _turn(self, name: str) -> None:
        state, bot, dice, whim = self.state, self.bots[name], self.dice[name], self.whims[name]
        legal = Legal(state)  # It reads the state as it is when asked.
        for _ in range(min(LONGEST_TURN, MAX_ACTIONS - state.action - 1)):
            choice = bot.act(state, legal, whim)
            judged = choice is not None and choice is legal.picked
            action = legal.picked if judged and legal.picked else self._checked(name, choice)
            legal.picked = None
            self._take(ActionTaken(action.rolled(state, dice), source="here"), judged)
            if type(action) is End:
                break
        else:
            self.stuck = next(iter(legal.owed), action).verb
            return

        def free(square: int) -> bool:
            return square in ISLAND_OF and not judge(state, Colour(name, square), self.today)

        choose: Callable[..., int | None] | None = getattr(bot, "colour", None)
        if choose and (square := choose(state, name, free, whim)) is not None:
            if square not in ISLAND_OF:
                raise MalformedError(f"there is no Square {square!r} to colour")
            colour = Colour(name, square).rolled(state, dice)
            self._take(ActionTaken(colour, self.today, source="here"))

    def _checked(self, name: str, choice: object) -> MeepleAction:
        if type(choice) is str:
            words = lexer.split(choice)[0]
            words = words[2:] if words[1:2] == [":"] else words
            choice = Reader(self.state, str).meeple_action(name, words)
        if (
            not isinstance(choice, MeepleAction)
            or choice.meeple != name
            or not self.state.rules.verbs[choice.verb].listed
        ):
            raise MalformedError(f"{choice!r} is no Turn action of {name}'s")
        if not choice.unrolled and choice.rolls():
            raise MalformedError(f"`{writer.text(choice)}` chooses its own dice")
        return choice

    def _take(self, taken: ActionTaken, judged: bool = False) -> None:
        state = self.state
        events = effects(state, taken) if judged else decide(state, taken)
        state.apply(taken)
        for event in events:
            state.apply(event)
            if type(event) in _NOTABLE:
                self._note(event)
        self.verbs[taken.action.verb] += 1
        if self.plan.written:
            self.lines.append(writer.transcribed(taken) + "\n")

    def _note(self, event: Event) -> None:
        if isinstance(event, FoulRecorded):
            raise MalformedError(str(event))
        if isinstance(event, RoyalHandClaimed):
            self.counts["royal_hand_changes"] += 1
        elif isinstance(event, EffectFailed):
            self.counts["failed_effects"] += 1
        elif isinstance(event, GateSet) and event.open:
            self.counts.setdefault(f"gate.{event.island}", self.round)
        elif isinstance(event, RoyalChanged) and event.royal:
            self.counts.setdefault(f"crown.{event.island}", self.round)
            self.counts[f"taken.{self.plan.seats[event.royal]}"] += 1

    def _outcome(self) -> Outcome:
        counts = self.counts
        counts["rounds"] = self.round
        if self.state.all_crowned:
            counts["all_crowned"] = self.round
        crowns = Counter(island.royal for island in self.state.islands.values() if island.royal)
        for name, bot in self.plan.seats.items():
            if name in crowns:
                counts[f"held.{bot}"] += crowns[name]
        if crowns:
            counts["royals"], counts["most_crowns"] = len(crowns), max(crowns.values())
        if counts["most_crowns"] > 1:
            counts["several_crowns"] = 1
        counts.update({f"verb.{verb}": count for verb, count in self.verbs.items()})
        for value in new_values(self.state.rules):
            counts[f"value.{value.name}"] = sum(amounts(self.state, value, [*self.plan.seats]))
        if self.stuck:
            counts["stuck"] = 1
        return Outcome(self.state.action, dict(counts), "".join(self.lines), self.stuck)


def _first_day(state: State) -> datetime:
    """Later than anything in the game so far, so that everyone may colour."""
    days = [day for meeple in state.meeples.values() for day in meeple.coloured_on]
    days += [state.time.date()] if state.time else []
    return datetime.combine(max(days), FIRST_DAY.timetz()) + DAY if days else FIRST_DAY


def play_games(plan: Plan, games: range) -> list[list[Outcome]]:
    """Each game under each rule set. This is the unit of work that a process or a cluster gets."""
    outcomes = []
    for game in games:
        try:
            outcomes.append([Match(plan, game, side).play() for side in plan.sides])
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            crash = f"{error!r} at {place.filename}:{place.lineno}"
            cause = str(error) if isinstance(error, BoardgamiaError) else crash
            raise MalformedError(f"a bot failed in game {game}: {cause}") from error
    return outcomes
