"""What may be done next, as a menu."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, to_builtins

from ..domain.notation import writer
from ..domain.rules.decide import describe_debts
from ..domain.rules.leeway import leeway
from ..domain.rules.legal import Legal, cut_short, free_actions
from ..domain.rules.parameters import Amount, Flag, Squares
from ..domain.rules.play import MeepleAction
from ..domain.rules.verb import Verb
from ..domain.state import State
from ..domain.words import listed

# An option's own keys, which an enacted verb's argument must not stand in for.
_KEYS = ("actor", "form", "text", "arguments", "pick", "max_sprint", "max_kittens", "can_halt")


class Options(Struct, frozen=True):
    """Each action has its `verb`, its choices, and a `text` that `do` accepts as it is.

    Its `form` is the same line after its `actor`, in parts: words, and inputs for what may vary.
    One of an enacted verb also has `arguments`, each as it is written. `anytime` holds what the
    other Meeples may do outside the Turn, and `cut` the verbs whose lists stopped at a limit.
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


def options(state: State) -> Options:
    legal = Legal(state)
    actions, owed = list(legal), legal.owed
    others = (meeple.name for meeple in state.active() if meeple.name != state.current)
    anytime = [action for name in others for action in free_actions(state, name)]
    return Options(
        meeple=state.current,
        phase=state.turn.phase if state.order else None,
        owed=list(dict.fromkeys(debt.verb for debt in owed)),
        actions=[option_of(state, action) for action in actions],
        round_due=not state.order and bool(state.active()),
        advice=_advice(state, owed, actions),
        anytime=[option_of(state, action) for action in anytime],
        cut=cut_short(state, (meeple.name for meeple in state.active())),
    )


def advice(state: State) -> str:
    legal = Legal(state)
    return _advice(state, legal.owed, list(legal))


def option_of(state: State, action: MeepleAction) -> dict[str, Any]:
    verb = state.rules.verbs[action.verb]
    within = leeway(verb, action, state, state.meeples[action.meeple])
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
        else:
            form += map(writer.word, kind.write(getattr(action, name)))
    if verb.takes is not None:
        option["arguments"] = {
            name: " ".join(map(writer.word, kind.write(getattr(action, key))))
            for name, (key, kind) in zip(verb.takes, verb.parameters.items(), strict=True)
            if key not in verb.dice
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
            yield f"its_{name}" if name in _KEYS else name, value


def _brief(state: State, action: MeepleAction) -> str:
    """Without Squares that are only an example."""
    free = state.rules.verbs[action.verb].free.items()
    return writer.phrase(action.having(**{n: () for n, kind in free if isinstance(kind, Squares)}))


def _advice(state: State, owed: list[MeepleAction], actions: list[MeepleAction]) -> str:
    if not state.order:
        due = "`round` begins the next round" if state.active() else "a Meeple must `join`"
        return f"Nobody is Current: {due}."
    phrases = (_brief(state, action) for action in actions)
    possible = list(dict.fromkeys(phrases))
    if len(possible) > 12:
        possible = list(dict.fromkeys(action.verb for action in actions))
    owes = f"owes {describe_debts(state, owed)}" if owed else "owes nothing"
    turn = f"{state.current} is Current, in Phase {state.turn.phase}, and {owes}"
    return f"{turn}. Possible now: {listed(possible, 'or')}."
