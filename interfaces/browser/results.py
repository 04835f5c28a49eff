"""What the page is sent: a game to show, or what came of trying an edit or a ruling."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...api import Followed, Game
from .wording import for_a_page

Result = dict[str, Any]


def of_folder(folder: Path, followed: Followed) -> Result:
    viewer, report, repair = (
        path.read_bytes().decode() if path.exists() else None
        for path in (folder / name for name in ("index.html", "report.wiki", "repair.wiki"))
    )
    return {
        "title": followed.title,
        "isFollowed": True,
        "viewer": viewer,
        "transcript": followed.transcript,
        "head": followed.latest.head,
        "report": report,
        "repair": repair,
        "page": followed.latest.text,
        "meeples": followed.latest.meeples,
        "current": followed.latest.current,
        "matters": [replace(each, advice=for_a_page(each.advice)) for each in followed.matters],
        "byHand": followed.latest.by_hand,
        "notes": list(map(for_a_page, followed.notes)),
        "warnings": _warnings(followed),
    }


def of_game(game: Game, rolls: Sequence[Path]) -> Result:
    """A transcript or a log, which has no page, and so no edits."""
    state = game.state()
    problems = [problem.message for path in rolls for problem in game.dice(path).rolls]
    return {
        "title": game.name,
        "isFollowed": False,
        "viewer": "".join(game.export("html")),
        "transcript": "".join(game.export()),
        "head": game.head().digest,
        "meeples": list(state.meeples),
        "current": state.current,
        "warnings": [*map(for_a_page, game.warnings), *problems],
        "judged": 0,
        **dict.fromkeys(("wiki", "report", "repair", "page")),
        **{name: [] for name in ("matters", "byHand", "notes", "new")},
    }


def of_edit(tried: Followed) -> Result:
    edit = tried.revisions[-1]
    by = f" by {edit.editor}" if edit.editor else ""
    return {
        "verdict": edit.verdict,
        "message": f"If saved now{by}: {edit.message.partition(': ')[2]}",
        "play": tried.latest.play,
        "problems": [each.message for each in tried.rolls if each.revision == edit.revision],
    }


def of_ruling(line: str, before: Followed, after: Followed) -> Result:
    added = (c for ruling, c in after.latest.pending.items() if ruling not in before.latest.pending)
    known = _warnings(before)
    return {
        "line": line,
        "changes": [change for changes in added for change in changes],
        "closes": bool(_open_matters(before) - _open_matters(after)),
        "warnings": [warning for warning in _warnings(after) if warning not in known],
    }


def _open_matters(followed: Followed) -> set[object]:
    return {(m.kind, m.revision, m.roll) for m in followed.matters if m.kind != "pending"}


def _warnings(followed: Followed) -> list[str]:
    lasting = (each for each in followed.warnings if not each.startswith("the wiki is busy"))
    return list(map(for_a_page, lasting))
