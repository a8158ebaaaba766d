"""What the doctor's checks are made from.

A check is a function that returns a line to print. It returns a Note for something that is worth
knowing, and raises an exception for a fault.
"""

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


class Note(str):
    """A check's line that is worth the host's attention, but is no fault."""


def expect(condition: object, message: str = "") -> None:
    """Raises a Refusal with this message unless the condition is true."""
    if not condition:
        raise Refusal("doctor", message or _("It gives a wrong answer. Install Puzzlehall afresh."))
