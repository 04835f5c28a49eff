"""A verb as a value: what a `Ruleset` holds, made from a declaration in Python or an amendment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import islice, product
from typing import Any

from ..action import RESERVED_UP_TO
from ..board import ISLAND_OF, ISLANDS, IslandName
from ..dice import SICHERMAN, possible_rolls
from ..events.base import Event
from ..events.taken import ActionTaken
from ..limits import MAX_CHOICES
from ..meeple import Meeple
from ..notation.arguments import Arguments
from ..table import Table
from ..words import listed
from .allowance import OutOfSteps, charge
from .amendments.programs import Procedure, Test
from .articles import ROUNDS, Condition, Why, article, conditions_of
from .meeple_action import Limit, MeepleAction, parameters_of
from .parameters import Amount, Dice, Die, Flag, Parameter, Rolled, Squares, Token, Word
from .reach import Reach

Effects = Callable[[Any, Table, Meeple, ActionTaken], list[Event]]

TURN_ARTICLES = {
    "turn.current": article("Only the Current Meeple takes Turn actions."),
    "turn.phase": article("A Turn never goes back to an earlier Phase."),
    "turn.owed": article(
        "A Turn can't move on while a move, rust or hop can still be taken.", "T", "must-move"
    ),
    "turn.once": article(
        "Each action once a Turn; a move once a Token; draws and discards together, "
        "once for each Token now on Kahuna.",
        "T D",
        "kahuna",
    ),
    "turn.island": article(
        "An Island's action needs a Token there, and is applied only to Tokens there.", "T D"
    ),
    "dice.faces": article(
        "A roll shows one face of each of the Meeple's two dice, or of an enacted verb's die.",
        "A:horse_of_a_different_color D",
        "dice.TYPE",
    ),
    "meeple.idle": article("An idle Meeple takes no action.", f"{ROUNDS} D"),
}


class CutShort(list[MeepleAction]):
    """The candidates of a search that stopped at a limit, and so may have missed legal ones."""


@dataclass(slots=True, eq=False)
class Verb:
    """`make` takes the actor's name, and the arguments by name. `phase` is None outside the Turn.

    `listed`: it is among the Current Meeple's options.
    It is never changed; `dataclasses.replace` makes an amended one.
    """

    name: str
    make: Callable[..., MeepleAction]
    parameters: Mapping[str, Parameter]
    phase: int | None
    listed: bool
    needs: IslandName | None
    limit: Limit
    mandatory: bool
    moves: str | None
    declared: tuple[Condition, ...]
    effects: Effects
    over_limit: Callable[[Any, Table, Meeple], Why] = MeepleAction.over_limit
    is_compulsory: Callable[[Table], bool] = MeepleAction.is_compulsory
    narrowed: Callable[[Table, Meeple], Sequence[MeepleAction] | None] = MeepleAction.narrowed
    own_reaches: tuple[Reach, ...] | None = None
    own_reads_last: bool = False
    flaw: Callable[[Any], str | None] | None = None
    format: int = field(kw_only=True)
    use: Callable[[Any], str] = MeepleAction.use

    # What only an amendment changes. `takes` gives the types of an enacted verb's arguments.
    takes: Mapping[str, str] | None = None
    scripts: tuple[Procedure, ...] = ()
    tests: tuple[Test, ...] = ()  # Every condition ever enacted for it.
    # Finds just the actions that meet its conditions, and raises OutOfSteps if it gives up.
    search: Callable[[Table, Meeple], Iterator[MeepleAction]] | None = None
    waived: frozenset[str] = frozenset()
    repealed: bool = False
    amended: bool = False

    # Worked out once from those, for the judge.
    conditions: tuple[Condition, ...] = field(init=False)
    clocks: tuple[Condition, ...] = field(init=False)
    dice: tuple[str, ...] = field(init=False)  # The arguments that are a pair of dice.
    rolls: tuple[str, ...] = field(init=False)  # Those, and all others that are rolled.
    words: tuple[str, ...] = field(init=False)  # Those that are any word.
    usage: str = field(init=False)
    required: list[tuple[str, Parameter]] = field(init=False)
    optional: list[tuple[str, Parameter]] = field(init=False)
    free: Mapping[str, Parameter] = field(init=False)  # What may vary within one option.

    def __post_init__(self) -> None:
        kinds = self.parameters.items()
        self.dice = tuple(name for name, kind in kinds if isinstance(kind, Dice))
        self.rolls = tuple(name for name, kind in kinds if isinstance(kind, Rolled))
        self.words = tuple(name for name, kind in kinds if isinstance(kind, Word))
        self.usage = " ".join([self.name, *(kind.spelled() for _, kind in kinds)])
        self.required = [(name, kind) for name, kind in kinds if not kind.optional]
        self.optional = [(name, kind) for name, kind in kinds if kind.optional]
        self.free = {
            name: kind for name, kind in kinds if isinstance(kind, Amount | Flag | Squares)
        }
        every = [
            c for c in (*self._general_conditions(), *self.declared) if c.rule not in self.waived
        ]
        self.conditions = tuple(condition for condition in every if not condition.timed)
        self.clocks = tuple(condition for condition in every if condition.timed)

    def _general_conditions(self) -> Iterator[Condition]:
        checks: dict[str, Callable[..., Why]] = {}
        if self.phase and self.limit in ("turn", "token"):
            checks["turn.once"] = self.over_limit
        if self.needs:
            kinds = self.parameters.items()
            starred = [n for n, kind in kinds if isinstance(kind, Token) and kind.starred]
            checks["turn.island"] = _on_island(self.needs, starred)
        sides = {n: kind.sides for n, kind in self.parameters.items() if isinstance(kind, Die)}
        if self.dice or sides:
            checks["dice.faces"] = _from_their_dice(self.dice, sides)
        return (Condition(rule, TURN_ARTICLES[rule], check) for rule, check in checks.items())

    # These compile an amendment's source, so they wait until they are asked for.

    @property
    def reaches(self) -> tuple[Reach, ...] | None:
        checks = (condition.check for condition in self.conditions)
        # Its conditions tell of the state that a `do` finds only if nothing is done before it.
        first = self.takes is not None and len(self.scripts) == 1
        tests = [test for check in checks if first and (test := getattr(check, "test", None))]
        enacted = (reach for script in self.scripts for reach in script.reaches(tests))
        return None if self.own_reaches is None else (*self.own_reaches, *enacted)

    @property
    def reads_last(self) -> bool:
        return self.own_reads_last or self.reads("last")

    def reads(self, name: str) -> bool:
        """Whether some enacted condition or `do` of this verb uses that name."""
        return any(program.reads(name) for program in self.tests + self.scripts)

    def read(self, actor: str, words: Arguments) -> MeepleAction:
        given = {}
        for name, kind in self.required:
            given[name] = kind.read(words, actor)
        # In any order: Sprint is declared before the dice are seen, and is often written so.
        left = -1
        while 0 != len(words) != left:
            left = len(words)
            for name, kind in self.optional:
                if name not in given and (value := kind.read(words, actor)) is not None:
                    given[name] = value
        return self.make(actor, **given)

    def candidates(self, state: Table, me: Meeple) -> Sequence[MeepleAction]:
        """The actions worth testing. One stands for all with other rolls or `free` arguments.

        A verb that takes a word has none, since only a player can choose it.
        """
        if self.search:
            return () if self.words else gathered(self.allowed(state, me))
        few = self.narrowed(state, me)
        return list(self.every_action(state, me.name)) if few is None else few

    def allowed(self, state: Table, me: Meeple) -> Iterator[MeepleAction]:
        """The candidates that it `allows`, one at a time. Raises OutOfSteps at a limit."""
        if self.search is None:
            yield from (a for a in self.candidates(state, me) if self.allows(a, state, me))
            return
        found = 0
        for action in islice(self.search(state, me), MAX_CHOICES):
            found += 1
            yield action
        if found == MAX_CHOICES:
            raise OutOfSteps

    def is_cut_short(self, state: Table, me: Meeple) -> bool:
        return self.search is not None and isinstance(self.candidates(state, me), CutShort)

    @property
    def is_original(self) -> bool:
        """Whether it is one of the first format's verbs, which bots and searches have code for."""
        return self.format == 1

    @property
    def of_the_turn(self) -> bool:
        """Whether it is in the rules' Turn table, as `claim` is under either setting."""
        return self.listed and (self.phase is not None or self.is_original)

    def every_action(
        self, state: Table, actor: str, choices: Mapping[str, Sequence[object]] | None = None
    ) -> Iterator[MeepleAction]:
        """Every well-formed action, legal or not. `choices` limits some arguments' values."""
        choices = choices or {}
        kinds = self.parameters.items()
        for values in product(
            *(choices[n] if n in choices else k.choices(state) for n, k in kinds)
        ):
            action = self.make(actor, **dict(zip(self.parameters, values, strict=True)))
            if not action.flaw():
                yield action

    def allows(
        self, action: MeepleAction, state: Table, me: Meeple, time: datetime | None = None
    ) -> bool:
        """Whether it meets its conditions, and at a `time` its clocks, in any Phase or Turn."""
        for condition in self.conditions:
            if condition.check(action, state, me) and binds(condition, state, me):
                return False
        if not (time and self.clocks):
            return True
        # Since format 2, the game's own clocks excuse nobody from a verb that was made mandatory.
        clocks = (c for c in self.clocks if c.enacted or not self.mandatory)
        return not any(c.check(action, state, me, time) for c in clocks)

    def is_owed(self, state: Table) -> bool:
        """Whether a mandatory verb is so now. One with a daily or weekly limit is, once a Turn."""
        is_paid = self.limit in ("day", "week") and self.name in state.turn.used
        return not is_paid and self.is_compulsory(state)


def binds(condition: Condition, state: Table, me: Meeple) -> bool:
    """Whether a condition applies to this Meeple: `turn.once` limits only the Current one."""
    return condition.rule != "turn.once" or state.current == me.name


def charge_a_try(state: Table) -> None:
    """Charge for testing one action's built-in conditions, some of which read every Meeple."""
    charge(3 + len(state.meeples) // 4)


def gathered(found: Iterator[MeepleAction]) -> list[MeepleAction]:
    """What a search finds, as a list, which is a `CutShort` if it ran out of steps."""
    some: list[MeepleAction] = []
    try:
        some += found
    except OutOfSteps:
        return CutShort(some)
    return some


@cache
def verb_of(kind: type[MeepleAction], phase: int | None) -> Verb:
    return Verb(
        name=kind.verb,
        make=kind,
        parameters=parameters_of(kind),
        phase=phase,
        listed=kind.phase is not None,
        needs=kind.needs,
        limit=kind.limit,
        mandatory=kind.mandatory,
        moves=kind.moves,
        declared=conditions_of(kind),
        effects=kind.effects,
        over_limit=kind.over_limit,
        is_compulsory=kind.is_compulsory,
        narrowed=kind.narrowed,
        own_reaches=kind.reaches,
        own_reads_last=kind.reads_last,
        flaw=_flaw_of(kind),
        format=kind.format,
    )


def _flaw_of(kind: type[MeepleAction]) -> Callable[[Any], str | None] | None:
    if kind.format <= RESERVED_UP_TO:
        return None if kind.flaw is MeepleAction.flaw else kind.flaw
    if kind.mandatory:
        raise TypeError(f"a mandatory {kind.verb} would make fouls of stored Turns")
    # A ruling may have withdrawn a game's own verb of this name, whose actions must then fall.
    gone = f"the rules in force have no verb {kind.verb}"
    return lambda action: action.flaw() if type(action) is kind else gone


def _on_island(island: IslandName, starred: list[str]) -> Callable[..., Why]:
    title = ISLANDS[island].title

    def check(action: MeepleAction, state: Table, me: Meeple) -> Why:
        if not starred:
            return None if me.is_on(island) else (f"they have no Token on {title}", "islands")
        places = ((token := getattr(action, name), me.positions[token]) for name in starred)
        away = [f"{token} is on {at}" for token, at in places if ISLAND_OF.get(at) != island]
        return (f"{listed(away)}, not on {title}", "islands") if away else None

    return check


def _from_their_dice(names: tuple[str, ...], sides: Mapping[str, int]) -> Callable[..., Why]:
    def check(action: MeepleAction, state: Table, me: Meeple) -> Why:
        for name in names:
            if (roll := getattr(action, name)) and roll not in possible_rolls(state.dice(me)):
                faces = state.dice(me)
                why = f"{roll[0]} and {roll[1]} can't come from {me.dice} dice, which are {faces}"
                return why, f"dice.{me.dice}" if faces == SICHERMAN else None
        for name in sides:
            if (roll := getattr(action, name)) is not None and not 1 <= roll <= sides[name]:
                return f"{roll} can't come from a die of 1-{sides[name]}"
        return None

    return check
