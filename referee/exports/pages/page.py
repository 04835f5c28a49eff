"""Templates filled in, with their styles and scripts folded into the page."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from ....domain.rulings.history import History
from ....projections.projection import fold
from ....projections.timeline import Timeline, TimelineProjection
from ...storage.records import GENESIS, Link, entries_of
from .impacts import impacts

ASSETS = Path(__file__).parent / "assets"
VIEWER_STYLES = ("viewer", "dock", "board")
VIEWER_SCRIPTS = (
    "dom", "message", "game", "board", "action", "meeples", "lists", "inspector", "blame", "impact",
    "race", "timeline", "viewer",
)  # fmt: skip
LIVE_SCRIPTS = ("server", "news", "outbox", "controls", "desk", "seat", "live")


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


def timeline_of(name: str, links: Iterable[Link]) -> Timeline:
    chain = list(links)
    head = chain[-1].record.digest if chain else GENESIS
    history = History(entries_of(chain))
    game = fold(TimelineProjection(name), history.entries)
    return replace(game, head=head, impacts=list(impacts(history, game.findings)))


def viewer(name: str, links: Iterable[Link]) -> str:
    game = timeline_of(name, links)
    return render("viewer", VIEWER_STYLES, VIEWER_SCRIPTS, game=game, live=False)


def live_viewer(game: Timeline) -> str:
    scripts = (*VIEWER_SCRIPTS, *LIVE_SCRIPTS)
    return render("viewer", (*VIEWER_STYLES, "seat"), scripts, game=game, live=True)


def index_page(games: Sequence[object], lost: bool = False) -> str:
    """The list of stored games. `lost` says that the reader asked for one that isn't there."""
    return render("index", (), games=games, lost=lost)
