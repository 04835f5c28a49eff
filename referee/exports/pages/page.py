"""The viewer and the other pages: templates filled in, with their styles and scripts inline."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from ....domain.entry import Entry
from ....domain.errors import RefusedError
from ....domain.rulings.actions import Revert
from ....domain.rulings.history import History
from ....domain.state import State
from ....projections.audit import Finding
from ....projections.timeline import Timeline
from ...review.impact import Impact, impact
from ...review.in_force import Rulebook, rulebook
from ...review.replays import whole_timeline
from ...storage.records import GENESIS, Link, entries_of
from .edits import Edits

ASSETS = Path(__file__).parent / "assets"
VIEWER_STYLES = ("viewer", "dock", "board")
VIEWER_SCRIPTS = (
    "dom", "dock", "focus", "message", "game", "board", "action", "meeples", "lists", "inspector",
    "typed", "blame", "impact", "edits", "rules", "race", "timeline", "viewer",
)  # fmt: skip
LIVE_SCRIPTS = ("kept", "server", "news", "outbox", "controls", "desk", "seat", "live")
IMPACT_WORK = 1_000_000  # Actions to go through again, over all of a page's impacts.
DAILY_IMPACT_WORK = 20_000  # Likewise for a page with edits, which is written every day.
IMPACT_ROWS = 4_000  # Rows to show, over all of them.
IMPACT_ROWS_EACH = 60
MOST_RULEBOOKS = 100
RULEBOOK_BYTES = 500_000  # Over all of a page's rulebooks.


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    templates.policies["json.dumps_function"] = lambda value, **_: msgspec.json.encode(
        value
    ).decode()
    return templates


def _bundle(names: Sequence[str], suffix: str) -> tuple[Markup, str]:
    """Our own files as one, and the hash that lets the page's policy allow them and no other."""
    source = "\n".join((ASSETS / f"{name}.{suffix}").read_text("utf-8") for name in names)
    return Markup(source), f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def render(
    template: str, styles: Sequence[str], scripts: Sequence[str] = (), **values: object
) -> str:
    style, style_hash = _bundle(("theme", *styles), "css")
    script, script_hash = _bundle(scripts, "js")
    policy = f"default-src 'none'; img-src data:; style-src {style_hash}; script-src {script_hash}"
    policy += " 'unsafe-eval'"  # For browser drivers, which poll with it. No script here does.
    policy += "; connect-src 'self'; form-action 'none'" if "live" in scripts else ""
    page = _templates().get_template(f"{template}.html")
    return page.render(style=style, script=script, policy=policy, **values)


def viewer(name: str, links: Iterable[Link], edits: Edits | None = None) -> str:
    game = timeline_of(name, links, DAILY_IMPACT_WORK if edits else IMPACT_WORK)
    return render("viewer", VIEWER_STYLES, VIEWER_SCRIPTS, game=game, edits=edits, live=False)


def live_viewer(game: Timeline) -> str:
    scripts = (*VIEWER_SCRIPTS, *LIVE_SCRIPTS)
    return render("viewer", (*VIEWER_STYLES, "seat"), scripts, game=game, edits=None, live=True)


def index_page(games: Sequence[object], lost: bool = False) -> str:
    """The list of stored games. `lost` says that the reader asked for one that isn't there."""
    return render("index", (), games=games, lost=lost)


def timeline_of(name: str, links: Iterable[Link], work: int = IMPACT_WORK) -> Timeline:
    chain = list(links)
    head = chain[-1].record.digest if chain else GENESIS
    history = History(entries_of(chain))
    game = whole_timeline(name, history.entries)
    return replace(
        game,
        head=head,
        impacts=list(impacts(history, game.findings, work)),
        rulebooks=list(rulebooks(history.entries, game.rule_changes)),
    )


def impacts(history: History, findings: list[Finding], work: int) -> Iterator[Impact]:
    """The impact of reverting each foul, open and latest first, while the page stays small.

    A cured foul has none, since it calls for `settle` and not for a revert.
    """
    room = IMPACT_ROWS
    standing = [
        finding for finding in findings if finding.status != "reverted" and not finding.cured
    ]
    for finding in sorted(standing, key=lambda f: (f.status != "open", -f.action)):
        if work < 0 or room < 0:
            return
        try:
            found = impact(history, Revert((finding.action,)))
        except RefusedError:
            return
        shown = replace(found, reasons=found.reasons[:IMPACT_ROWS_EACH])
        work -= len(history.entries) - finding.action + 500  # An impact's fixed cost, in actions.
        room -= 1 + len(shown.reasons) + len(shown.changes) + len(found.falls) // 20
        yield shown


def rulebooks(entries: Sequence[Entry], changes: Sequence[int]) -> Iterator[Rulebook]:
    """The rules after each change, latest first, while the page stays small."""
    wanted, state = set(changes[-MOST_RULEBOOKS:]), State()
    states = [state.copy()]
    for entry in entries[: max(wanted, default=0)]:
        state.advance(entry)
        if entry.number in wanted:
            states.append(state.copy())
    room = RULEBOOK_BYTES
    for state in reversed(states):
        if room < 0:
            return
        book = rulebook(state)
        book = replace(book, rules=[article for article in book.rules if article.is_setting])
        room -= len(msgspec.json.encode(book))
        yield book
