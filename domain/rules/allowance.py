"""An allowance of steps for a whole piece of work, such as one answer of `legal`.

It never decides a verdict: work that runs out is given up, and the judge has no allowance.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


class OutOfSteps(Exception):
    """A search was given up, and so may have missed something."""


@dataclass(slots=True)
class Allowance:
    steps: int
    paid_for: set[object] = field(default_factory=set)

    @contextmanager
    def charged(self) -> Iterator[None]:
        """Take every `charge` inside the `with` block from this allowance."""
        token = _paying.set(self)
        try:
            yield
        finally:
            _paying.reset(token)


# Not an argument, because a Worthy test can be reached from deep inside the game's own verbs.
_paying: ContextVar[Allowance | None] = ContextVar("paying", default=None)


def charge(steps: int, once_for: object = None) -> None:
    """Take steps from the allowance in use, if any. Raises OutOfSteps if that overdraws it.

    With `once_for`, only the allowance's first charge for that thing counts.
    """
    if (allowance := _paying.get()) and once_for not in allowance.paid_for:
        allowance.steps -= steps
        if allowance.steps < 0:
            raise OutOfSteps
        if once_for:
            allowance.paid_for.add(once_for)
