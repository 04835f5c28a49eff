"""The checker against play itself. BOARDGAMIA_EXAMPLES sets how many sources are tried."""

import json
import random
import re
from collections import Counter
from functools import cache

from amending import under
from hypothesis import settings

from boardgamia.api import MalformedError
from boardgamia.domain.rules.amendments import programs, references
from boardgamia.domain.rules.amendments.enacted import PARAMETERS, thing
from boardgamia.domain.rules.amendments.operations import FUNCTIONS
from boardgamia.domain.rules.amendments.references import Failure, Run, attributes, of_the_actor
from boardgamia.domain.rules.amendments.slips import vocabulary
from boardgamia.domain.rules.amendments.triggers import SCOPES
from boardgamia.domain.rules.amendments.verbs import scope
from boardgamia.domain.rules.enact import Enact

VALUES = """
values.n = { of = "meeple", start = 3 }
values.lit = { of = "game", start = false }
values.bag = { of = "token", start = [] }
values.title = { of = "meeple", start = "" }
values.pal = { of = "meeple", holds = "meeple" }
values.club = { of = "game", holds = "meeple", start = [] }
"""
TAKES = {type: type for type in ("token", "colour", "word", "island")}
# Stored lists hold only these items, which nothing else gives, so a failure shows if it met one.
EXCUSED = re.compile(r"\b(None|no Last|tea|777)\b")
SCENES = {
    "set Ann.hand empty": ("small", "white", "a", "kittens"),
    "Ann: move big 2 3; set Ann.hand 1,2; set lit yes; set Ann.big.bag tea,777; set Ann.n 0; "
    "set square.6 red; set Bob.big.position 6; set royal.kahuna Bob; "
    "set Ann.pal Bob; set club Bob,Ann; set Ann.title kahuna": ("big", "red", "red", "kahuna"),
    "set Ann.big.position 399; set Ann.small.position 0; set Ann.small.bag 777; "
    "set royal-hand 1,2,3,4,5,6": ("small", "black", "kahuna", "hellapagos"),
}
FOR_ITS_TYPE = re.compile("is not a|which has no|there is no Last|not assigned")
ATOMS = (
    "0", "1", "2", "-1", "399", "400", "True", "False", "None", "'red'", "'big'", "'kahuna'", "''",
    "[]", "me", "last", "game", "board", "islands", "me.n", "token.bag", "me.hand", "x", "y",
    "me.title", "token.square", *TAKES,
)  # fmt: skip
FORMS = (
    "($ + $)", "($ - $)", "($ * $)", "($ // $)", "($ % $)", "($ < $)", "($ >= $)", "($ == $)",
    "($ != $)", "($ in $)", "($ not in $)", "($ <= $ < $)", "($ and $)", "($ or $)", "(not $)",
    "(-$)", "($ if $ else $)", "[$, $]", "[$]", "($)[$]", "($)[0]", "islands[$]", "($)[$:$]", "len($)", "min($)",
    "[$ for x in $ if $]", "[$ for y in $]", "any($ for x in $)", "max($, $)", "sum($)", "abs($)",
    "all($)", "sorted($)", "range($)", "distinct($)", "without($, $)", "squares_of($)",
    *["($).@"] * 12,
)  # fmt: skip
STATEMENTS = (
    "x = $", "y = $", "x += $", "($).@ = $", "($).@ += $", "me.n = $", "token.bag = $",
    "me.hand += $", "game.lit = $", "token.square.colour = $", "travel($, $)", "if $: x = $",
    "if $: y = $\nelse: x = $", "for y in $: x = $", "for x in $:\n me.n = $\n y = $",
)  # fmt: skip


@cache
def tables():
    found = []
    for scene, given in SCENES.items():
        state = under(VALUES, scene).state()
        names = {name: thing(TAKES[name], v, "Ann") for name, v in zip(TAKES, given, strict=True)}
        found.append((state, of_the_actor(state, "Ann") | names))
    return found


def slips_in(key, source):
    """None if it is no amendment at all."""
    rules = tables()[0][0].rules
    text = f"name = 'a'\n[actions.try]\ntakes = {list(TAKES)}\n{key} = {json.dumps(source)}"
    try:
        enact = Enact.of(text, rules)
    except MalformedError:
        return None
    return enact.slips(rules)


def shape(value):
    """Its Python type, or for a list the set of its items'."""
    return {*map(type, value)} if type(value) is tuple else type(value)


def is_of_another_type(tracked, value):
    if tracked.name == "gate":
        return type(value) is not bool
    if tracked.holds:
        return True  # Any Meeple can be stored.
    if type(tracked.start) is type(value) is tuple:
        return not shape(value) <= ({int} if "hand" in tracked.name else {int, str})
    return type(value) is not type(tracked.start)


def played(kind, source):
    """Its result at each table, or the Failure."""
    for state, names in tables():
        program, run = kind(source, scope(TAKES), state.rules.values), Run(state, names.copy())
        try:
            yield program.run(run) if kind is programs.Procedure else program._evaluate(run)
        except Failure as failure:
            yield failure


def fuzz(seed, tries, counts):
    """Grow sources from the parts that have passed, and hold each verdict against play."""
    pick, pool = random.Random(seed), list(ATOMS)
    known = attributes(tables()[0][0].rules.values)
    words = sorted({name for table in known.values() for name in table})

    def filled(form):
        form = re.sub("@", lambda _: pick.choice(words), form)
        return re.sub(r"\$", lambda _: pick.choice(pick.choice([pool, pool, ATOMS])), form)

    for _ in range(tries):
        if is_do := pick.random() < 0.4:
            body = [filled(pick.choice(STATEMENTS)) for _ in range(pick.choice([1, 1, 2, 3]))]
            source = "\n".join([filled("x = $\ny = [$]"), *body, "if x or y: me.n = 1"])
            found = slips_in("do", source)
        else:
            part = filled(pick.choice(FORMS))
            source = f"[[{part}] for x in me.tokens for y in [1, 2]][0][0]"
            source = source if re.search(r"\b[xy]\b", part) else part
            found = slips_in("require.it", f"len([{source}])")
        counts["unreadable" if found is None else "refused" if found else "passed"] += 1
        if found is None:
            continue
        results = list(played(programs.Procedure if is_do else programs.Test, source))
        if found:
            check_refusal(source, found, results, counts)
            continue
        for failure in (str(result) for result in results if isinstance(result, Failure)):
            if FOR_ITS_TYPE.search(failure):
                sorts_items = "sorted" in source and "bag" in source  # Numbers among words.
                assert EXCUSED.search(failure) or sorts_items, (source, failure)
                counts["failed through an item or None"] += 1
        if not is_do and len(part) < 70:
            pool.append(part)


def check_refusal(source, found, results, counts):
    """A comparison of parts that have passed comes out as the checker said, None and [] aside."""
    said = re.match(r"line \d+ of the amendment: (.*?) can't be (true|false)", found[0])
    if said and not found[1:] and re.sub("[()]", "", source) == re.sub("[()]", "", said[1]):
        counts["foregone"] += 1
        if (said[2] == "true") in results:
            assert re.search(r"None|last|\.colour|\[|royal|current|a list", source + found[0]), (
                found
            )
            counts["foregone but for None or []"] += 1


def marking(storable):
    def marked(tracked, value):
        try:
            return storable(tracked, value)
        except Failure:
            if is_of_another_type(tracked, value):
                raise Failure(f"{value} is not a {tracked.name}") from None
            raise

    return marked


def test_what_passes_never_fails_for_its_type_and_what_is_foregone_is(monkeypatch):
    monkeypatch.setattr(references, "_storable", marking(references._storable))
    fuzz(0, settings().max_examples * 20, counts := Counter())
    assert min(counts["passed"], counts["refused"]) > counts.total() // 20
    assert counts["foregone"]


def test_the_whole_vocabulary_has_types():
    for kind, table in attributes(tables()[0][0].rules.values).items():
        assert [n for n in table if not vocabulary.of_attribute(kind, n, table[n])] == []
    for name, (_, counts, _) in FUNCTIONS.items():
        assert slips_in("require.it", f"{name}({', '.join(['me'] * counts[0])})"), name
    assert all(vocabulary.of_action({type: type for type in PARAMETERS}, True).values())
    assert all(type for event in SCOPES for type in vocabulary.of_trigger(event).values())
