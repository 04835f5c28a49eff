"""What one line would do to the game as it stands, for someone to read before they confirm it."""

from msgspec import Struct
from msgspec.structs import replace

from ..domain.rules.clerical import Rename
from ..domain.rules.enact import Enact
from ..domain.rulings.actions import Ruling
from ..projections.changes import Change, diff
from .impact import Impact, impact
from .in_force import Checked, checked
from .live import Terms, try_out
from .receipt import Done
from .scratchpad import Scratchpad
from .storage.log import Log


class Preview(Struct, frozen=True):
    """It holds while the game has `action` actions: confirm it with that, and with `force`.

    `changes` is None if they hang on a roll, which a preview never makes.
    """

    action: int
    force: bool
    done: Done
    warnings: list[str]
    changes: list[Change] | None
    impact: Impact | None
    amendment: Checked | None


def preview(log: Log, line: str, terms: Terms) -> Preview:
    pad = Scratchpad(log, len(log))
    before = pad.history.state.copy()
    asked = terms.vet(pad.read(line)[0])
    action = asked.action
    ruled = impact(pad.prepare(asked), action) if isinstance(action, Ruling) else None
    receipt = try_out(pad, [line], replace(terms, force=True, dry_run=True))
    (done,) = receipt.actions
    # A `rename` moves each fact to a new name, and changes none.
    after = before if isinstance(action, Rename) else pad.history.state
    return Preview(
        action=before.action,
        force=bool(done.foul or (ruled and ruled.falls)),
        done=done,
        warnings=receipt.warnings,
        changes=None if action.unrolled else diff(before, after).changes,
        impact=ruled,
        amendment=checked(action, before) if isinstance(action, Enact) else None,
    )
