"""The rules in words: each rule and setting, and what amendments have made of a game's Turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ...domain import hands, settings
from ...domain.board import ISLANDS
from ...domain.entry import Entry
from ...domain.errors import MalformedError, unknown
from ...domain.events.taken import ActionTaken
from ...domain.rules.amendments import released, wording
from ...domain.rules.amendments.action_parts import argument
from ...domain.rules.amendments.document import ActionPart, Document, Parts
from ...domain.rules.amendments.periods import PERIODS
from ...domain.rules.decide import decide
from ...domain.rules.enact import Enact
from ...domain.rules.rulebook import SETTINGS, articles, source
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.verb import Verb
from ...domain.state import State
from ...domain.words import listed, spoken
from ...projections.board import labels
from ...projections.narration import outcome
from ..load.text_files import File, loader

_OWNERS = {"meeple": "Each Meeple", "token": "Each Token", "game": "The game"}
_LIMITS = {"turn": "once a Turn", "token": "once a Token", "none": "no limit", **PERIODS}
_TRIGGERS = {
    "round": "When a round begins:",
    "recolour": "When an action changes a Square's colour:",
    "move": "When an action moves a Token:",
    "turn": "When a Meeple's Turn begins:",
    "royal": "When an action changes an Island's Royal:",
}


class Article(Struct, frozen=True):
    """A rule or a setting. `setting` is one that bears on it; `default` is a setting's own."""

    id: str
    text: str
    basis: tuple[str, ...]
    setting: str | None
    default: str | None

    @property
    def is_setting(self) -> bool:
        return self.id in SETTINGS

    @property
    def sources(self) -> list[str]:
        """What it rests on, in words."""
        return [source(basis) for basis in self.basis]


def rules(name: str | None = None) -> list[Article]:
    """The rule or setting of that name, or the family whose ids begin with it, or all of them."""
    return articles_of(Ruleset(), name)


def articles_of(ruleset: Ruleset, name: str | None) -> list[Article]:
    known = articles(ruleset) | SETTINGS
    wanted = (name or "").lower()
    if not any(wanted in (id, id.partition(".")[0]) for id in known):
        wanted = wanted.removeprefix("rule.").replace("color", "colour").removesuffix(".type")
    found = [
        Article(id, article.text, article.basis, article.setting, settings.DEFAULTS.get(id))
        for id, article in known.items()
        if wanted in ("", id, id.partition(".")[0])
    ]
    if not found:
        raise MalformedError(unknown("rule or setting", wanted, known))
    return found


def rank(
    hand: Sequence[int], other_number: str = "any", *, rules: Mapping[str, str] | None = None
) -> hands.Rank:
    """Rank a Hand under that reading of `other-number`, unless `rules` gives another."""
    return hands.rank(hand, settings.checked(rules or {}).get("other-number", other_number))


class Clause(Struct, frozen=True):
    """One part of an amendment, in words. `steps` are its effects, and `code` is its source."""

    id: str
    text: str
    enacted: int
    steps: list[str] = []
    code: str | None = None


class VerbTerms(Struct, frozen=True):
    """One verb's rules. `enacted` is None if it is built in; amendments add the `clauses`."""

    verb: str
    usage: str
    phase: int | None
    mandatory: bool
    text: str
    enacted: int | None
    repealed: int | None
    clauses: list[Clause]


class Amendment(Struct, frozen=True):
    name: str
    enacted: int
    source: str
    text: str


class Rulebook(Struct, frozen=True):
    """A game's rules at one point. `clauses` are those that belong to no verb."""

    action: int
    amendments: list[Amendment]
    turn: list[VerbTerms]
    clauses: list[Clause]
    settings: dict[str, str]
    rules: list[Article]


class Checked(Struct, frozen=True):
    """What one amendment would bring. `outcome` is what enacting it now would change."""

    amendment: Amendment
    turn: list[VerbTerms]
    clauses: list[Clause]
    outcome: list[str]
    warnings: list[str]


def rulebook(state: State, name: str | None = None) -> Rulebook:
    texts = [(Document(e.text).parts, e.action) for e in state.rules.enactments]
    made: dict[str, int] = {}
    repealed: dict[str, int] = {}
    added: defaultdict[str, dict[str, Clause]] = defaultdict(dict)
    general: dict[str, Clause] = {}
    for parts, action in texts:
        repealed |= dict.fromkeys(parts.repeal, action)
        for verb in parts.repeal:
            added[verb].pop("restore", None)
        for verb in parts.restore:
            repealed.pop(verb)
            added[verb]["restore"] = Clause(f"{verb}:restore", "It is restored.", action)
        for verb, part in parts.actions.items():
            if part.takes is not None:
                made[verb], added[verb] = action, {}
                repealed.pop(verb, None)
            added[verb] |= {clause.id: clause for clause in _of_a_verb(verb, part, action)}
        for clause in _of_the_game(parts, action):
            if clause.id not in general or clause.id.startswith(("worthy.", "every.", "victory")):
                general[clause.id] = clause
    in_force = {trigger.id for trigger in state.rules.triggers}
    for parts, action in texts:
        for place in range(1, len(parts.when) + 1):
            if f"{parts.name}.when.{place}" not in in_force:
                del general[f"when:{action}:{place}"]
    turn = [
        VerbTerms(
            word, verb.usage, verb.phase, verb.mandatory, _limits(verb),
            made.get(word), repealed.get(word), list(added[word].values()),
        )
        for word, verb in state.rules.verbs.items()
    ]  # fmt: skip
    return Rulebook(
        state.action,
        [Amendment(parts.name, action, parts.source, parts.text) for parts, action in texts],
        turn,
        list(general.values()),
        dict(state.settings),
        articles_of(state.rules, name),
    )


def check(file: File, state: State | None = None, *, encoding: str | None = None) -> Checked:
    """An amendment's file, or one of ours by name, as if enacted in that state or a new game.

    Raises MalformedError for any mistake or slip in it. Nothing is stored.
    """
    state, warnings = state or State(), list[str]()
    enact = Enact.loaded(str(file), loader(Path(), warnings.append, encoding), state.rules)
    if flaw := enact.flaw(state):
        raise MalformedError(flaw)
    enact.refuse_slips(state.rules, str(file))
    return replace(checked(enact, state), warnings=warnings)


def checked(enact: Enact, state: State) -> Checked:
    taken, action = ActionTaken(enact), state.action + 1
    events = decide(state, taken)
    book = rulebook(state.after(events))
    turn = [
        replace(verb, clauses=clauses)
        for verb in book.turn
        if (clauses := [clause for clause in verb.clauses if clause.enacted == action])
        or action in (verb.enacted, verb.repealed)
    ]
    clauses = [clause for clause in book.clauses if clause.enacted == action]
    led_to = outcome(Entry(action, taken, events[1:]), labels(state.after(events).rules))
    return Checked(book.amendments[-1], turn, clauses, led_to, [])


def _limits(verb: Verb) -> str:
    if verb.phase is None:
        return ", ".join(filter(None, ["outside the Turn", PERIODS.get(verb.limit)]))
    limits = ["mandatory"] * verb.mandatory
    # Draws and discards share a limit that `limit` doesn't express.
    if verb.takes is not None or verb.limit == "token":
        limits += [_LIMITS[verb.limit]]
    limits += [f"on {ISLANDS[verb.needs].title}"] if verb.needs else []
    limits += ["the Token becomes Last"] if verb.moves else []
    return ", ".join(limits)


def _of_a_verb(verb: str, part: ActionPart, action: int) -> Iterator[Clause]:
    if part.takes is None and part.phase is not None:
        yield Clause(f"{verb}:phase", f"It belongs to Phase {part.phase}.", action)
    if part.takes is None and part.mandatory is not None:
        duty = "mandatory" if part.mandatory else "optional"
        yield Clause(f"{verb}:mandatory", f"It is {duty}.", action)
    for name, type in map(argument, part.takes or ()):
        if type.startswith("die "):
            text = f"Its {name} is rolled, from 1 to {type.removeprefix('die ')}."
            yield Clause(f"{verb}:takes:{name}", text, action)
        elif type == "rolled-colour":
            yield Clause(
                f"{verb}:takes:{name}", f"Its {name} is rolled, of the ten colours.", action
            )
    for id, code in part.require.items():
        text = f"Only if {wording.condition(code)} ({verb}.{id})."
        if says := part.says.get(id) or released.SAYS.get((f"{verb}.{id}", " ".join(code.split()))):
            text = f'"{says}" {text}'
        yield Clause(f"{verb}.{id}", text, action, code=code)
    if part.waive:
        text = f"It is free of {listed(part.waive)}."
        if "turn.current" in part.waive and part.limit not in PERIODS:  # Others count in a Turn.
            text += " A Meeple who is not Current may take it at any time, with no limit."
        yield Clause(f"{verb}:waive:{action}", text, action)
    if part.do is not None:
        text = "After its other effects:" if part.takes is None else "Its effects:"
        yield Clause(f"{verb}:do:{action}", text, action, wording.effects(part.do), part.do)


def _of_the_game(parts: Parts, action: int) -> Iterator[Clause]:
    for name, value in parts.values.items():
        start = spoken(tuple(value.start) if isinstance(value.start, list) else value.start)
        holding = "Meeples" if isinstance(value.start, list) else "a Meeple"
        holds = f"holds {holding} and " if value.holds else ""
        text = f"{_OWNERS[value.of]} has {name}, which {holds}starts as {start}."
        text += f" Views call it {value.label}." if value.label else ""
        text += " Views leave it out." if value.hidden else ""
        yield Clause(f"values.{name}", text, action)
    if code := parts.victory:
        yield Clause("victory", f"A Meeple wins if {wording.condition(code)}.", action, code=code)
    for id, code in parts.every.require.items() if parts.every else ():
        text = f"Any Meeple's action but `end`: only if {wording.condition(code)} (every.{id})."
        if parts.every and (says := parts.every.says.get(id)):
            text = f'"{says}" {text}'
        yield Clause(f"every.{id}", text, action, code=code)
    for island, span in ISLANDS.items():
        if code := parts.worthy.get(island):
            text = f"Worthy of Gate {span.gate} ({span.title}) if {wording.condition(code)}."
            yield Clause(f"worthy.{island}", text, action, code=code)
    for id in parts.repeal:
        if "." in id:
            yield Clause(f"repeal:{id}", f"The trigger {id} is repealed.", action)
    for place, when in enumerate(parts.when, 1):
        steps = wording.effects(when.do)
        yield Clause(f"when:{action}:{place}", _TRIGGERS[when.event], action, steps, when.do)
    if parts.do is not None:
        steps = wording.effects(parts.do)
        yield Clause(f"do:{action}", "Once, at enactment:", action, steps, parts.do)
