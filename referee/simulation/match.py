"""One simulated game."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain
from os import PathLike, fspath

from msgspec import Struct

from ...domain.board import ISLAND_OF
from ...domain.errors import BoardgamiaError, MalformedError
from ...domain.events.base import Event
from ...domain.events.island import GateSet, RoyalChanged
from ...domain.events.table import RoyalHandClaimed
from ...domain.events.taken import ActionTaken
from ...domain.events.verdicts import EffectFailed, FoulRecorded
from ...domain.limits import MAX_ACTIONS
from ...domain.notation import lexer
from ...domain.rules.clerical import Rule
from ...domain.rules.decide import decide, effects, judge
from ...domain.rules.enact import Enact
from ...domain.rules.legal import Legal
from ...domain.rules.meeple_action import MeepleAction
from ...domain.rules.rounds import Round
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.verbs import Colour, End
from ...domain.state import State
from ...domain.transcript import writer
from ...domain.transcript.reader import Reader
from ..load.text_files import File
from .bots import Bot, bot_named, seeded
from .greedy import GreedyBot
from .measures import amounts, new_values

Files = File | Sequence[File]
FIRST_DAY = datetime(2025, 2, 1, tzinfo=UTC)
DAY = timedelta(days=1)
LONGEST_TURN = 200  # Actions. An amendment can make a debt that is never paid off.
_COUNTED = frozenset((FoulRecorded, EffectFailed, RoyalChanged, GateSet, RoyalHandClaimed))


class Side(Struct, frozen=True):
    """One rule set of a simulation: the settings and amendments that it adds."""

    settings: dict[str, str]
    amendments: tuple[Enact, ...] = ()

    def lines(self) -> Iterator[ActionTaken]:
        yield from (ActionTaken(Rule(*setting)) for setting in self.settings.items())
        yield from map(ActionTaken, self.amendments)

    def applied(self, state: State) -> State:
        for taken in self.lines():
            state = state.after([taken, *decide(state, taken)])
        return state


class Plan(Struct, frozen=True):
    """All that a worker needs. There is one of `sides`, or two to compare.

    `solo` names the verbs that only one seat may choose, or is None if that isn't being tried.
    """

    opening: State
    bots: dict[str, str]  # Each active Meeple's bot.
    sides: list[Side]
    rounds: int
    seed: int
    written: bool
    classes: dict[str, type[Bot]] = {}  # The bots that were given as classes, by name.
    solo: list[str] | None = None

    def solo_seat(self, game: int) -> str:
        return [*self.bots][(game - 1) % len(self.bots)]


class Outcome(Struct, frozen=True):
    """What happened in one game. `counts` leaves out what never did.

    Rounds count from where the bots took over. `stuck` is the verb that kept a Turn from ending, if
    the game was given up for that. `failed` says why each `do` that failed first did.
    """

    actions: int
    counts: dict[str, int]
    transcript: str
    stuck: str | None
    leaders: tuple[str, ...]
    failed: dict[str, str]


def side(
    opening: State, settings: dict[str, str], files: Sequence[File], load: Callable[[str], str],
    warnings: list[str],
) -> Side:  # fmt: skip
    """Load a Side, checking each amendment against the rules that it will meet."""
    amendments = []
    state = Side(settings).applied(opening)
    for file in (fspath(each) for each in files):
        enact = Enact.loaded(file, load, state.rules)
        if flaw := enact.flaw(state):
            raise MalformedError(f"{file}: {flaw}")
        warnings += (slip for slip in enact.slips(state.rules, file) if slip not in warnings)
        amendments.append(enact)
        state = Side({}, (enact,)).applied(state)
    return Side(settings, tuple(amendments))


def optional_new_verbs(before: Ruleset, after: Ruleset) -> list[str]:
    """The verbs that a proposal brings, less those that are owed."""
    had = {verb.name for verb in before.verbs.values() if not verb.repealed}
    new = (verb for verb in after.verbs.values() if verb.name not in had and not verb.repealed)
    return [verb.name for verb in new if not verb.mandatory]


def as_list(files: Files) -> list[File]:
    return [files] if isinstance(files, str | PathLike) else list(files)


class Match:
    """One game played by bots. A round is a day, so each may colour a Square after its Turn."""

    def __init__(self, plan: Plan, game: int, side: Side) -> None:
        self.plan = plan
        self.state = plan.opening.copy()
        self.counts: Counter[str] = Counter()
        self.verbs = Counter[str]()
        self.lines: list[str] = []
        self.round = 0
        self.stuck: str | None = None
        self.first_royals: list[str] = []
        self.first_crown_at: int | None = None  # The action, which may have crowned several.
        self.failed: list[EffectFailed] = []
        self.today = _first_day(self.state)
        # Chance of its own for each purpose, so that a rule which changes one Meeple's choices
        # leaves the other dice as they were, and compared games stay alike for longer.
        self.dice = {name: seeded(plan.seed, game, "dice", name) for name in plan.bots}
        self.bot_dice = {name: seeded(plan.seed, game, "bot", name) for name in plan.bots}
        self.order_dice = seeded(plan.seed, game, "order")
        self.bots = {
            name: (plan.classes.get(bot) or bot_named(bot))() for name, bot in plan.bots.items()
        }
        for taken in side.lines():
            self._take(taken)
        # Only a clock needs more than the `round` line's time, and times make transcripts long.
        self.timed = any(verb.clocks for verb in self.state.rules.verbs.values() if verb.listed)
        self.solo_seat = plan.solo_seat(game)
        self.solo_verbs = plan.solo if plan.solo and side is plan.sides[-1] else []

    def play(self) -> Outcome:
        state = self.state
        while not self._is_over() and state.action < MAX_ACTIONS - 100:
            if not state.order:
                if self.round == self.plan.rounds:
                    break
                self.round += 1
                self.today += DAY
                order = Round().rolled(state, self.order_dice)
                self._take(ActionTaken(order, self.today, source="here"))
            else:
                self._turn(state.order[0])
        return self._outcome()

    def _is_over(self) -> bool:
        state = self.state
        if state.all_crowned:
            self.counts.setdefault("all_crowned", self.round)
        return bool(self.stuck or (state.winners if state.rules.victory else state.all_crowned))

    def _withheld(self, name: str) -> list[str]:
        return [] if name == self.solo_seat else self.solo_verbs

    def _turn(self, name: str) -> None:
        state, bot, dice, bot_dice = (
            self.state,
            self.bots[name],
            self.dice[name],
            self.bot_dice[name],
        )
        time = state.now if self.timed else None
        legal = Legal(state, time, self._withheld(name))  # It reads the state as it is when asked.
        for _ in range(min(LONGEST_TURN, MAX_ACTIONS - state.action - 1)):
            choice = bot.act(state, legal, bot_dice)
            judged = choice is not None and choice is legal.picked
            action = legal.picked if judged and legal.picked else self._checked(name, choice)
            legal.picked = None
            self._take(ActionTaken(action.rolled(state, dice), time, source="here"), judged)
            if state.winners:
                return
            if type(action) is End:
                break
        else:
            self.stuck = next(iter(legal.owed), action).verb
            return

        def free(square: int) -> bool:
            return square in ISLAND_OF and not judge(state, Colour(name, square), self.today)

        choose: Callable[..., int | None] | None = getattr(bot, "colour", None)
        if choose and (square := choose(state, name, free, bot_dice)) is not None:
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
        if choice.verb in self._withheld(name):
            raise MalformedError(f"with --solo, {choice.verb} is not {name}'s to choose")
        if not choice.unrolled and choice.rolls():
            raise MalformedError(f"`{writer.text(choice)}` chooses its own dice")
        return choice

    def _take(self, taken: ActionTaken, judged: bool = False) -> None:
        state = self.state
        events = effects(state, taken) if judged else decide(state, taken)
        state.apply(taken)
        for event in events:
            state.apply(event)
            if type(event) in _COUNTED:
                self._count(event)
        self.verbs[taken.action.verb] += 1
        if self.plan.written:
            self.lines.append(writer.transcribed(taken) + "\n")

    def _count(self, event: Event) -> None:
        if isinstance(event, FoulRecorded):
            raise MalformedError(str(event))
        if isinstance(event, RoyalHandClaimed):
            self.counts["royal_hand_changes"] += 1
        elif isinstance(event, EffectFailed):
            self.counts["failed_effects"] += 1
            self.failed.append(event)
        elif isinstance(event, GateSet) and event.open:
            self.counts.setdefault(f"gate.{event.island}", self.round)
        elif isinstance(event, RoyalChanged) and event.royal:
            self.counts.setdefault(f"crown.{event.island}", self.round)
            self.counts[f"taken.{self.plan.bots[event.royal]}"] += 1
            if self.first_crown_at in (None, self.state.action):
                self.first_crown_at = self.state.action
                self.first_royals.append(event.royal)

    def _outcome(self) -> Outcome:
        counts = self.counts
        counts["rounds"] = self.round
        if winners := self.state.winners:
            counts["won"] = self.round
        crowns = Counter(island.royal for island in self.state.islands.values() if island.royal)
        for name, bot in self.plan.bots.items():
            if name in crowns:
                counts[f"held.{bot}"] += crowns[name]
        if crowns:
            counts["royals"], counts["most_crowns"] = len(crowns), max(crowns.values())
        if counts["most_crowns"] > 1:
            counts["several_crowns"] = 1
        counts.update({f"verb.{verb}": count for verb, count in self.verbs.items()})
        for value in new_values(self.state.rules):
            counts[f"value.{value.name}"] = sum(amounts(self.state, value, [*self.plan.bots]))
        if self.stuck:
            counts["stuck"] = 1
        leaders = winners if self.state.rules.victory else tuple(dict.fromkeys(self.first_royals))
        transcript = "".join(self.lines)
        return Outcome(
            self.state.action, dict(counts), transcript, self.stuck, leaders, self._failures()
        )

    def _failures(self) -> dict[str, str]:
        tried = (bot.failed for bot in self.bots.values() if isinstance(bot, GreedyBot))
        found: dict[str, str] = {}
        for event in chain(self.failed, *tried):
            what, _, why = event.reason.partition(", does nothing, as ")
            found.setdefault(what.partition(", enacted at ")[0], why)
        return found


def _first_day(state: State) -> datetime:
    """A day later than anything in the game so far, so that everyone may colour."""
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
