"""The answer of `legal`: what the Current Meeple may do, and what one who is waiting may."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from ...domain.limits import ANSWER_BYTES, ANSWER_STEPS, DEBT_STEPS
from ...domain.meeple import Meeple
from ...domain.notation.names import Roster
from ...domain.rules.allowance import Allowance, OutOfSteps, charge
from ...domain.rules.amendments.victory import has_won
from ...domain.rules.decide import describe_debts, owed
from ...domain.rules.legal import at_any_time, free_ranges, legal_actions, reachable
from ...domain.rules.meeple_action import MeepleAction
from ...domain.rules.parameters import Amount, Flag, Squares, Word
from ...domain.rules.verb import CutShort, Verb, gathered
from ...domain.state import State
from ...domain.transcript import writer
from ...domain.words import listed

Option = dict[str, Any]
Listing = tuple[str, Iterator[Option]]
"""A verb, and one Meeple's options of it, which are searched for only as they are taken."""
OPTION_STEPS = 20  # For making one, or finding that there is none.

# An option's own keys, which an enacted verb's argument must not stand in for.
_KEYS = ("actor", "form", "text", "arguments", "pick", "max_sprint", "max_kittens", "can_halt")
FEW_PHRASES = 12  # With more than this to choose from, advice names only the verbs.


class Options(Struct, frozen=True):
    """What a Meeple may do and owes.

    Each action has its `verb`, its choices, and a `text` that `do` accepts as it is.
    Its `form` is the same line after its `actor`, in parts: words, and inputs for what may vary.
    One of an enacted verb also has `arguments`, each as it is written. `anytime` holds what the
    other Meeples may do outside the Turn, and `cut` the verbs that may have more than is listed.
    For a Meeple who is waiting, `ahead` is who plays first, if they have a Turn left this round.
    """

    meeple: str | None
    phase: int | None
    owed: list[str]
    actions: list[dict[str, Any]]
    round_due: bool
    advice: str
    anytime: list[dict[str, Any]] = []
    cut: list[str] = []
    ahead: list[str] | None = None


class Menu:
    """The steps and bytes left for one answer. `cut` gathers the verbs that were cut short."""

    def __init__(self) -> None:
        self.cut: set[str] = set()
        self._allowance, self._bytes = Allowance(ANSWER_STEPS), ANSWER_BYTES

    def take(self, listings: Iterable[Listing], percent: int = 100) -> list[Option]:
        """The listings' options in order, using at most that share of what is left.

        They take turns, an option each, so a long list never crowds out a short one.
        """
        steps, room = self._allowance.steps * percent // 100, self._bytes * percent // 100
        allowance, used = Allowance(steps), 0
        lists = [(verb, options, list[Option]()) for verb, options in listings]
        waiting = deque(lists)
        with allowance.charged():
            while waiting:
                verb, options, taken = turn = waiting.popleft()
                try:
                    charge(OPTION_STEPS)
                    option = next(options, None)
                except OutOfSteps:
                    self.cut.add(verb)
                    continue
                if option is None:
                    continue
                if used + (size := _size(option)) > room:
                    self.cut.add(verb)
                    allowance.steps -= size  # Work that is thrown away must not be free.
                    continue
                used += size
                taken.append(option)
                waiting.append(turn)
        self._allowance.steps -= steps - max(allowance.steps, 0)
        self._bytes -= used
        return [option for _, _, taken in lists for option in taken]


def _size(option: Option) -> int:
    """As JSON in a list, with all that isn't ASCII escaped."""
    return len(json.dumps(option, separators=(",", ":"))) + 1


def options(state: State, time: datetime | None = None, *, others: bool = True) -> Options:
    """The Current Meeple's options at that time. Without `others`, `anytime` is left empty."""
    state, menu, debts, actions = state.at(time), Menu(), [], []
    if state.current and not state.winners:
        me = state.meeples[state.current]
        with Allowance(DEBT_STEPS).charged():
            debts = gathered(owed(state, me, time=time))
        verbs = reachable(state, state.rules.verbs[debts[0].verb] if debts else None)
        if isinstance(debts, CutShort):  # There may be more debts, and one may bar later Phases.
            sure = verbs if debts else state.rules.within[state.turn.phase, state.turn.phase]
            menu.cut |= {verb.name for verb in verbs if verb.mandatory or verb not in sure}
            verbs = sure
        # `colour` and `penalty` are for those who wait, unless an amendment has changed them.
        changed = (verb for verb in at_any_time(state, me) if verb.amended and not verb.listed)
        actions = options_of(menu, state, me, [*verbs, *changed], time, 80)
    waiting = (m for m in state.meeples.values() if others and m.name != state.current)
    anytime = menu.take(
        listing(state, meeple, verb, time)
        for meeple in waiting
        for verb in at_any_time(state, meeple)
        if verb.listed
    )
    return Options(
        meeple=state.current,
        phase=state.turn.phase if state.order else None,
        owed=list(dict.fromkeys(debt.verb for debt in debts)),
        actions=actions,
        round_due=not (state.order or state.winners) and bool(state.active()),
        advice=f"The game is over: {has_won(state.winners)}."
        if state.winners
        else _advice(state, debts, actions),
        anytime=anytime,
        cut=sorted(menu.cut),
    )


def advice(state: State, time: datetime | None = None) -> str:
    return options(state, time, others=False).advice


def options_of(
    menu: Menu, state: State, me: Meeple, verbs: list[Verb], time: datetime | None,
    percent: int = 100,
) -> list[Option]:  # fmt: skip
    """The options of those verbs, in order. Unamended ones are searched first, to keep `end`."""
    found = menu.take((listing(state, me, v, time) for v in verbs if not v.amended), 70)
    found += menu.take((listing(state, me, v, time) for v in verbs if v.amended), percent)
    places = {verb.name: place for place, verb in enumerate(verbs)}
    return sorted(found, key=lambda option: places[option["verb"]])


def listing(state: State, me: Meeple, verb: Verb, time: datetime | None) -> Listing:
    actions = legal_actions(verb, state, me, time)
    each = (option_of(state, action) for action in actions)
    return verb.name, each if verb.listed else _as_one(state, actions)


def _as_one(state: State, actions: Iterable[MeepleAction]) -> Iterator[Option]:
    """One option for all these actions, with their Squares: `colour` has hundreds."""
    legal: list[MeepleAction] = []
    try:
        legal += actions
    finally:  # A search that gives up still offers what it has found.
        if legal:
            squares = [square for action in legal if (square := getattr(action, "square", None))]
            yield option_of(state, legal[0]) | ({"squares": squares} if squares else {})


def option_of(state: State, action: MeepleAction) -> dict[str, Any]:
    verb = state.rules.verbs[action.verb]
    within = free_ranges(verb, action, state, state.meeples[action.meeple])
    option = {"verb": verb.name, **{n: to_builtins(v) for n, v in _given(verb, action)}}
    form: list[str | dict[str, Any]] = [verb.name]
    for name, kind in verb.parameters.items():
        bound = within.get(name)
        if isinstance(kind, Amount):
            option[f"max_{name}"] = bound
            if bound != 0 or not kind.optional:
                form.append(
                    {
                        "input": "number",
                        "label": kind.label,
                        "keyword": kind.keyword,
                        "min": kind.lowest,
                        "max": bound,
                    }
                )
        elif isinstance(kind, Flag):
            option[f"can_{name}"] = bound
            form += [{"input": "flag", "label": kind.word}] if bound else []
        elif isinstance(kind, Squares):
            option |= {name: bound, "pick": kind.pick}
            form.append({"input": "squares", "label": "Square", "from": bound, "pick": kind.pick})
        elif isinstance(kind, Word):
            label = dict(zip(verb.parameters, verb.takes or (), strict=True))[name]
            form.append({"input": "word", "label": label.replace("_", " ")})
        else:
            form += map(writer.word, kind.write(getattr(action, name)))
    if verb.takes is not None:
        option["arguments"] = {
            name: " ".join(map(writer.word, kind.write(getattr(action, key))))
            for name, (key, kind) in zip(verb.takes, verb.parameters.items(), strict=True)
            if key not in verb.rolls
        }
    return {
        **option,
        "actor": writer.quoted(action.meeple),
        "form": form,
        "text": writer.text(action),
    }


def _given(verb: Verb, action: MeepleAction) -> Iterator[tuple[str, object]]:
    for name, kind in verb.parameters.items():
        if name not in verb.dice and ((value := getattr(action, name)) or not kind.optional):
            yield f"its_{name}" if name in _KEYS else name.removeprefix("_"), value


def _brief(option: Option) -> str:
    """An option's text without its actor, or Squares that are only an example."""
    text: str = option["text"].removeprefix(f"{option['actor']}: ")
    return text.rsplit(" ", option.get("pick", 0))[0]


def _advice(state: State, debts: list[MeepleAction], actions: list[Option]) -> str:
    if not state.order:
        due = "`round` begins the next round" if state.active() else "a Meeple must `join`"
        return f"Nobody is Current: {due}."
    possible = list(dict.fromkeys(map(_brief, actions)))
    if len(possible) > FEW_PHRASES:
        possible = list(dict.fromkeys(option["verb"] for option in actions))
    nothing = "may owe something" if isinstance(debts, CutShort) else "owes nothing"
    owes = f"owes {describe_debts(state, debts)}" if debts else nothing
    turn = f"{state.current} is Current, in Phase {state.turn.phase}, and {owes}"
    return f"{turn}. Possible now: {listed(possible, 'or') or 'nothing'}."


def options_for(state: State, name: str, time: datetime | None) -> Options:
    """The options of that Meeple at that time, whether they are Current or waiting."""
    meeple, state = Roster(state.meeples).name(name), state.at(time)
    if meeple == state.current:
        return options(state, time)
    if state.winners:
        return replace(options(state, time), meeple=meeple, phase=None)
    me, menu = state.meeples[meeple], Menu()
    verbs = sorted(at_any_time(state, me), key=lambda verb: verb.listed)
    actions = options_of(menu, state, me, verbs, time)
    ahead = list(state.order[: state.order.index(meeple)]) if meeple in state.order else None
    return Options(
        meeple=meeple,
        phase=None,
        owed=[],
        actions=actions,
        round_due=not state.order and bool(state.active()),
        advice=_when(state, meeple, ahead),
        cut=sorted(menu.cut),
        ahead=ahead,
    )


def aside_options(state: State, meeple: str, time: datetime | None) -> list[Option]:
    """The options of `colour` and `penalty` that the Current Meeple's own options leave out."""
    me, state = state.meeples[meeple], state.at(time)
    verbs = (verb for verb in at_any_time(state, me) if not (verb.listed or verb.amended))
    return Menu().take(listing(state, me, verb, time) for verb in verbs)


def aside_verbs(state: State, meeple: str, time: datetime | None) -> list[str]:
    """The verbs that they could use now without being Current."""
    me, state = state.meeples[meeple], state.at(time)
    verbs = sorted(at_any_time(state, me), key=lambda verb: verb.listed)
    firsts = (
        (verb.name, ({"verb": way.verb} for way in islice(legal_actions(verb, state, me, time), 1)))
        for verb in verbs
        if verb.phase is None or meeple != state.current
    )
    return [option["verb"] for option in Menu().take(firsts)]


def _when(state: State, meeple: str, ahead: list[str] | None) -> str:
    if state.meeples[meeple].idle:
        return f"{meeple} is idle, and has no Turn until `unidle`."
    if ahead:
        return f"{meeple}'s Turn comes after {listed(ahead)}, in round {state.round}."
    wait = f"after {listed(state.order)}" if state.order else "with `round`"
    return f"{meeple}'s next Turn is in round {state.round + 1}, which begins {wait}."
