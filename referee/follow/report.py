"""report.wiki: what is open in a followed game, as wikitext to paste on its wiki."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from ...domain.notation.text import inert
from ...domain.rules.amendments.victory import has_won
from ...domain.rules.ruleset import Ruleset
from ...domain.words import counted, dated, spoken
from ...projections.changes import Change
from ..exports.wiki import plain
from ..review.call import sentence
from .authors import Authored, authored
from .case import Case
from .matters import Call, Matter

MOST_BUILT_ON = 20  # To list for one foul.
_HEADINGS = {"foul": "foul", "undecided": "undecided", "undo": "undo", "roll": "missing roll"}
_ONE_AT_A_TIME = (
    "Each Call for Judgment is worked out alone, from the page as it stands. If the page changes "
    "before one passes, its figures may need to be worked out again."
)


def report(case: Case, matters: Sequence[Matter], by_hand: Sequence[Change] = ()) -> str:
    """`by_hand` are the pending changes that the repair has no cell for."""
    rules = case.reconstructor.verdicts.history.state.rules
    winners = case.result.winners
    pending = [matter for matter in matters if matter.kind == "pending"]
    unruled = [matter for matter in matters if matter.kind != "pending"]
    blocks = [
        f"== Referee's report on {_text(case.title)} ==",
        _summary(case, len(unruled), len(pending)),
        f"'''The game is over: {_text(has_won(winners))}.'''" if winners else "",
        _ONE_AT_A_TIME * any(matter.changes for matter in unruled),
        *(block for matter in unruled for block in _open(matter)),
        *_pending(pending, by_hand, rules),
        *_authors(authored(case)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _summary(case: Case, unruled: int, pending: int) -> str:
    latest = case.latest
    when = f" ({dated(latest.time, in_full=True)})" if latest.time else ""
    said = [f"This covers the edits up to {_link(latest.diff, f'revision {latest.id}')}{when}."]
    if unruled:
        said.append(f"{counted(unruled, 'matter')} {'is' if unruled == 1 else 'are'} open.")
    if pending:
        said.append(f"{counted(pending, 'ruling')} {'is' if pending == 1 else 'are'} pending.")
    return " ".join(said if unruled or pending else [*said, "Nothing is open."])


def _open(matter: Matter) -> Iterator[str]:
    if matter.roll:
        yield f"=== Roll {_text(matter.roll)} ==="
    else:
        yield f"=== Revision {matter.revision}: {_HEADINGS[matter.kind]} ==="
    yield _prose(matter.message) + _see_the_edit(matter)
    if matter.ongoing:
        yield "''Its editor may still be at work, and may yet mend this.''"
    yield _list(f"Rule {_code(id)}: {_prose(text)}" for id, text in matter.rules.items())
    if matter.built_on:
        yield f"'''Built on it'''\n{_list(_built_on(matter))}"
    yield f"'''To close it''', the referee adds{' one of these' * (len(matter.closing) > 1)}:"
    yield _list("<br>".join(map(_code, each.split("\n"))) for each in matter.closing)
    yield _prose(matter.advice)
    if matter.call:
        yield from _call(matter.call, matter.diff)


def _built_on(matter: Matter) -> Iterator[str]:
    for each in matter.built_on[:MOST_BUILT_ON]:
        where = f"Revision {each.revision}: " if each.revision else ""
        yield _text(f"{where}{each.deed}. It would fall, as {each.reason}.")
    if more := len(matter.built_on[MOST_BUILT_ON:]):
        yield f"And {counted(more, 'more action')}."


def _call(call: Call, diff: str | None) -> Iterator[str]:
    yield f"==== Call for Judgment: {_text(call.title)} ===="
    # The address is shown, so that it is still there when the text is copied to a blog.
    link = f" The edit is at {_link(diff, _text(diff))}" if diff and _is_web(diff) else ""
    yield _prose(call.reason) + link
    yield "If this Call for Judgment passes:"
    yield _list(map(_text, call.changes))


def _pending(pending: Sequence[Matter], by_hand: Sequence[Change], rules: Ruleset) -> Iterator[str]:
    if pending:
        yield "=== Pending rulings ==="
    for matter in pending:
        yield _prose(matter.message) + _see_the_edit(matter)
        yield _list(_change(change, rules) for change in matter.changes)
    if by_hand:
        yield "=== To change by hand ==="
        yield "The repair has no cell for these:"
        yield _list(_change(change, rules) for change in by_hand)


def _change(change: Change, rules: Ruleset) -> str:
    try:
        return _text(sentence(rules.fact(change.fact), change.to))
    except KeyError:  # The ruling brings back an amendment that tracks it.
        return _text(f"Set {change.fact} to {spoken(change.to)}.")


def _authors(lines: Sequence[Authored]) -> Iterator[str]:
    if lines:
        yield "=== Who added the referee's lines ==="
    yield _list(
        f"{_code(each.line)} was added by <bdi>{_text(each.author or 'a hidden editor')}</bdi>"
        + (", '''the editor whom it clears'''." if each.clears_author else ".")
        for each in lines
    )


def _see_the_edit(matter: Matter) -> str:
    linked = matter.diff and _is_web(matter.diff)
    return f" {_link(matter.diff, f'See revision {matter.revision}')}." if linked else ""


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"* {item}" for item in items)


def _text(text: str) -> str:
    """Any text as one line of wikitext that shows it."""
    return plain(inert(" ".join(text.split())))


def _code(text: str) -> str:
    return f"<code>{_text(text)}</code>"


def _prose(text: str) -> str:
    """As `_text`, with what is in backticks as code."""
    return re.sub("&#96;(.+?)&#96;", r"<code>\1</code>", _text(text))


def _is_web(address: str) -> bool:
    return re.match(r"(?i)https?://[\w\[]", address) is not None


def _link(address: str | None, label: str) -> str:
    """A link to a web address, with whatever wikitext could act on percent-encoded."""
    if not (address and _is_web(address)):
        return label
    encoded = quote(address, safe=":/?=&%#+,@", errors="replace")
    return f"[{encoded.replace('~', '%7E').replace('__', '_%5F')} {label}]"
