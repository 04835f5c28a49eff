"""A verb as a value: what a `Ruleset` holds, made from a declaration in Python or an amendment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any

from ..board import ISLAND_OF, ISLANDS, IslandName
from ..dice import SICHERMAN, possible_rolls
from ..events.base import Event
from ..events.taken import ActionTaken
from ..meeple import Meeple
from ..notation.arguments import Arguments
from ..table import Table
from ..words import listed
from .articles import ROUNDS, Condition, Why, article, conditions_of
from .parameters import Amount, Dice, Flag, Parameter, Squares, Token
from .play import Limit, MeepleAction, parameters_of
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
        "A roll shows one face of each of the Meeple's two dice.",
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
    reaches: tuple[Reach, ...] | None = None
    reads_last: bool = False
    flaw: Callable[[Any], str | None] | None = None
    use: Callable[[Any], str] = MeepleAction.use

    # What only an amendment changes. `takes` gives the types of an enacted verb's arguments.
    takes: Mapping[str, str] | None = None
    waived: frozenset[str] = frozenset()
    repealed: bool = False
    amended: bool = False

    # Worked out once from those, for the judge.
    conditions: tuple[Condition, ...] = field(init=False)
    clocks: tuple[Condition, ...] = field(init=False)
    dice: tuple[str, ...] = field(init=False)
    usage: str = field(init=False)
    required: list[tuple[str, Parameter]] = field(init=False)
    optional: list[tuple[str, Parameter]] = field(init=False)
    free: Mapping[str, Parameter] = field(init=False)  # What may vary within one option.

    def __post_init__(self) -> None:
        kinds = self.parameters.items()
        self.dice = tuple(name for name, kind in kinds if isinstance(kind, Dice))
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
        if self.phase and self.limit != "none":
            checks["turn.once"] = self.over_limit
        if self.needs:
            kinds = self.parameters.items()
            starred = [n for n, kind in kinds if isinstance(kind, Token) and kind.starred]
            checks["turn.island"] = _on_island(self.needs, starred)
        if self.dice:
            checks["dice.faces"] = _from_their_dice(self.dice)
        return (Condition(rule, TURN_ARTICLES[rule], check) for rule, check in checks.items())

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
        """Each stands for all that differ only in its roll and what is `free`."""
        few = self.narrowed(state, me)
        return list(self.every_action(state, me.name)) if few is None else few

    def is_cut_short(self, state: Table, me: Meeple) -> bool:
        searched = self.amended or self.takes is not None
        return searched and isinstance(self.candidates(state, me), CutShort)

    @property
    def of_the_turn(self) -> bool:
        """It is in the Turn table, as `claim` is under either setting."""
        return self.listed and (self.phase is not None or self.takes is None)

    def every_action(
        self, state: Table, actor: str, choices: Mapping[str, Sequence[object]] | None = None
    ) -> Iterator[MeepleAction]:
        """Legal or not. `choices` replaces those of some arguments."""
        choices = choices or {}
        kinds = self.parameters.items()
        for values in product(
            *(choices[n] if n in choices else k.choices(state) for n, k in kinds)
        ):
            action = self.make(actor, **dict(zip(self.parameters, values, strict=True)))
            if not action.flaw():
                yield action

    def allows(self, action: MeepleAction, state: Table, me: Meeple) -> bool:
        """Whether the Current Meeple could take it, once the Turn is in its Phase."""
        for condition in self.conditions:  # noqa: SIM110, as `any` is slower and this is hot.
            if condition.check(action, state, me):
                return False
        return True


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
        declared=tuple(conditions_of(kind)),
        effects=kind.effects,
        over_limit=kind.over_limit,
        is_compulsory=kind.is_compulsory,
        narrowed=kind.narrowed,
        reaches=kind.reaches,
        reads_last=kind.reads_last,
        flaw=None if kind.flaw is MeepleAction.flaw else kind.flaw,
    )


def _on_island(island: IslandName, starred: list[str]) -> Callable[..., Why]:
    title = ISLANDS[island].title

    def check(action: MeepleAction, state: Table, me: Meeple) -> Why:
        if not starred:
            return None if me.is_on(island) else (f"they have no Token on {title}", "islands")
        places = ((token := getattr(action, name), me.positions[token]) for name in starred)
        away = [f"{token} is on {at}" for token, at in places if ISLAND_OF.get(at) != island]
        return (f"{listed(away)}, not on {title}", "islands") if away else None

    return check


def _from_their_dice(names: tuple[str, ...]) -> Callable[..., Why]:
    def check(action: MeepleAction, state: Table, me: Meeple) -> Why:
        for name in names:
            if (roll := getattr(action, name)) and roll not in possible_rolls(state.dice(me)):
                faces = state.dice(me)
                why = f"{roll[0]} and {roll[1]} can't come from {me.dice} dice, which are {faces}"
                return why, f"dice.{me.dice}" if faces == SICHERMAN else None
        return None

    return check
