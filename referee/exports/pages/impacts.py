"""What reverting each foul would do, worked out ahead for a page that has no server to ask."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....domain.errors import RefusedError
from ....domain.rulings.actions import Revert
from ....domain.rulings.history import History
from ....projections.audit import Finding
from ...impact import Impact, impact

IMPACT_WORK = 1_000_000  # Actions to go through again, over all of a page's impacts.
IMPACT_ROWS = 4_000  # Rows to show, over all of them.
IMPACT_ROWS_EACH = 60


def impacts(history: History, findings: list[Finding]) -> Iterator[Impact]:
    """Open fouls first, latest first, for as long as the page stays quick to make and small."""
    work, room = IMPACT_WORK, IMPACT_ROWS
    standing = [finding for finding in findings if finding.status != "reverted"]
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
