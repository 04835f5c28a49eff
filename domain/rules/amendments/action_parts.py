"""An amendment's `[actions]` and `[every]`, checked and made into verbs and conditions."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from ...board import ISLANDS
from ...errors import quote, unknown
from ...limits import MAX_AT_ONCE
from ...unicode import is_printable
from ..articles import Condition
from ..meeple_action import Limit
from ..tracked import Tracked
from ..verb import TURN_ARTICLES, Verb
from . import verbs
from .document import ActionPart, Document
from .enacted import DIE, PARAMETERS, Type, is_rolled, key_of
from .expressions import RESERVED
from .names import LINE_WORDS, check_name, one_of
from .periods import PERIODS, limited
from .programs import Procedure, Test
from .syntax import Mistake

Prepare = Callable[[Any], Any]
"""What is done with each Test and Procedure as it is made: checking it, or nothing."""
MOST_ARGUMENTS = 4
MAX_SAYS = 500


def amended_verb(
    document: Document, name: str, part: ActionPart, table: Mapping[str, Verb],
    values: Mapping[str, Tracked], every: Collection[str], action: int, prepare: Prepare,
) -> Verb:  # fmt: skip
    def at(*keys: str) -> Any:
        return document.at("actions", name, *keys)

    if part.takes is None:
        with at():
            verb = existing(name, table)
        for key in ("island", "limit", "moves"):
            with at(key):
                if getattr(part, key) is not None:
                    raise Mistake(f"`{key}` is only for a new verb, which has `takes`")
    else:
        verb = _new(at, name, part, table)
        verb = limited(verb, action) if verb.limit in PERIODS else verb
    with at("phase"):
        if part.phase is not None:
            if not 1 <= part.phase <= 5:
                raise Mistake("a Phase is 1, 2, 3, 4 or 5")
            verb = replace(verb, phase=part.phase, listed=True)
    with at("mandatory"):
        if part.mandatory and verb.phase is None:
            raise Mistake("only a verb with a `phase` can be mandatory")
        if part.mandatory and verb.words:
            raise Mistake("a verb that takes a `word` can't be mandatory")
        verb = verb if part.mandatory is None else replace(verb, mandatory=part.mandatory)
    takes = verbs.takes_of(verb)
    unseen = [argument for argument, type in (verb.takes or {}).items() if is_rolled(type)]
    for id, source in part.require.items():
        with at("require", id):
            check_name("a condition", id)
            if id == "limit" and part.limit in PERIODS:
                raise Mistake(f"{name}.limit is the rule of its `limit`; choose another ID")
            test = prepare(Test(source, verbs.scope(takes), values))
            if seen := [argument for argument in unseen if test.reads(argument)]:
                raise Mistake(f"`require` can't read {min(seen)}: it is judged before the roll")
            verb = verbs.requiring(verb, id, test, f"E:{action}", action, part.says.get(id))
            if len(verb.declared) > MAX_AT_ONCE + verb.repealed:
                raise Mistake(f"a verb has at most {MAX_AT_ONCE} conditions")
    _check_says(at, part.says, part.require)
    with at("waive"):
        own_rules = (c.rule for c in verb.declared if c.rule != "rule.repealed")
        known = (*TURN_ARTICLES, *own_rules, *every)
        if part.waive:
            verb = verbs.waiving(verb, [one_of("rule id", rule, known) for rule in part.waive])
    with at("do"):
        if part.do is not None:
            own = (argument for argument, type in takes.items() if type == "token")
            script = prepare(Procedure(part.do, verbs.scope(takes), values, own))
            verb = verbs.doing(verb, script, action)
    return verb


def every_verb_conditions(
    document: Document, before: Mapping[str, Condition], values: Mapping[str, Tracked],
    action: int, prepare: Prepare,
) -> Mapping[str, Condition]:  # fmt: skip
    if not (part := document.parts.every):
        return before
    every, at = dict(before), partial(document.at, "every")
    for id, source in part.require.items():
        with at("require", id):
            check_name("a condition", id)
            test = prepare(Test(source, verbs.scope({}), values))
            condition = verbs.of_every_verb(id, test, action, part.says.get(id))
            every[condition.rule] = condition
            if len(every) > MAX_AT_ONCE:
                raise Mistake(f"[every] has at most {MAX_AT_ONCE} conditions")
    _check_says(at, part.says, part.require)
    return every


def existing(name: str, table: Mapping[str, Verb]) -> Verb:
    if name == "end":
        raise Mistake("end can't be changed or repealed, or no Turn could be finished")
    if name not in table:
        raise Mistake(
            f"{unknown('verb', name, table)} (a new verb needs `takes`, even if it is [])"
        )
    return table[name]


def _check_says(at: Any, says: Mapping[str, str], require: Collection[str]) -> None:
    for id, words in says.items():
        with at("says", id):
            if id not in require:
                raise Mistake(
                    f"says.{id} needs a require.{id}: {unknown('condition', id, require)}"
                )
            if not (words.strip() and len(words) <= MAX_SAYS and is_printable(words)):
                raise Mistake(f"`says` is one line of 1-{MAX_SAYS} characters")


def _new(at: Any, name: str, part: ActionPart, table: Mapping[str, Verb]) -> Verb:
    with at():
        check_name("a verb", name)
        if name in LINE_WORDS or (name in table and table[name].is_original):
            raise Mistake(
                f"{name} is one of the game's own words, and can't be redefined; "
                "to change a verb, leave out `takes`"
            )
    with at("takes"):
        takes = _takes(part.takes or [])
    tokens = [argument for argument, type in takes.items() if type == "token"]
    for key, allowed, but in (
        ("island", (), "; ask for the Island in a `require`, or give the verb a `phase`"),
        ("limit", PERIODS, ' but "day" or "week"'),
    ):
        with at(key):
            if part.phase is None and getattr(part, key) not in (None, "none", *allowed):
                raise Mistake(
                    f"a verb with no `phase` is outside the Turn, and has no `{key}`{but}"
                )
    with at("island"):
        island = None if part.island is None else one_of("Island", part.island, ISLANDS)
    with at("limit"):
        limit: Limit = one_of("limit", part.limit or "turn", get_args(Limit))
        if limit == "token" and not tokens:
            raise Mistake("a limit of `token` needs a `token` among its `takes`")
    with at("moves"):
        moves = None if part.moves is None else one_of("`token` argument", part.moves, tokens)
    return verbs.new_verb(name, takes, island, limit, moves)


def argument(written: str) -> tuple[str, str]:
    """The name and type in `TYPE` or `name: TYPE`."""
    name, _, type = (part.strip() for part in written.rpartition(":"))
    return name or type.partition(" ")[0].removeprefix("rolled-").replace("-", "_"), type


def _takes(given: list[str]) -> dict[str, Type]:
    if len(given) > MOST_ARGUMENTS:
        raise Mistake(f"a verb takes at most {MOST_ARGUMENTS} arguments")
    takes: dict[str, Type] = {}
    for written in given:
        name, type = argument(written)
        if not re.fullmatch(DIE, type):
            if re.fullmatch(r"d(?:ie|ice)? *\d+|die\b.*", type):
                raise Mistake(f'a die has 2-1000 sides, and is written "die 6", not {quote(type)}')
            one_of("type", type, [*PARAMETERS, "die N"])
        check_name("an argument", name)
        if key_of(name) in (*map(key_of, takes), *RESERVED):
            raise Mistake(f'{quote(name)} is taken; give this argument a name, as "other: {type}"')
        takes[name] = type
    if list(takes.values()).count("square") > 1:
        raise Mistake("a verb takes one `square` at most")
    return takes
