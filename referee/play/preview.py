"""What one line would do to the game as it stands, for someone to read before they confirm it."""

from msgspec import Struct
from msgspec.structs import replace

from ...domain.rules.clerical import Rename
from ...domain.rules.enact import Enact
from ...domain.rulings.actions import Ruling
from ...projections.board import hidden
from ...projections.changes import Change, diff
from ..review.impact import Impact, impact
from ..review.in_force import Checked, checked
from ..storage.log import Log
from .live import Done, PendingActions, PlayOptions, dry_run


class Preview(Struct, frozen=True):
    """What a line would do while the game has `action` actions. Confirm with that and `force`.

    `changes` is None if they depend on a roll, which a preview never makes.
    """

    action: int
    force: bool
    done: Done
    warnings: list[str]
    changes: list[Change] | None
    impact: Impact | None
    amendment: Checked | None


def preview(log: Log, line: str, options: PlayOptions) -> Preview:
    pending = PendingActions(log, len(log))
    before = pending.history.state.copy()
    asked = options.vet(pending.read(line)[0])
    action = asked.action
    ruled = impact(pending.prepare(asked), action) if isinstance(action, Ruling) else None
    receipt = dry_run(pending, [line], replace(options, force=True, dry_run=True))
    (done,) = receipt.actions
    # A `rename` moves each fact to a new name, and changes none.
    after = before if isinstance(action, Rename) else pending.history.state
    left_out = hidden(after.rules)
    changes = [c for c in diff(before, after).changes if c.fact.rpartition(".")[2] not in left_out]
    enacted = action if isinstance(action, Enact) else None
    return Preview(
        action=before.action,
        force=bool(
            done.foul or (ruled and ruled.falls) or (enacted and enacted.slips(before.rules))
        ),
        done=done,
        warnings=receipt.warnings,
        changes=None if action.unrolled else changes,
        impact=ruled,
        amendment=checked(enacted, before) if enacted else None,
    )
