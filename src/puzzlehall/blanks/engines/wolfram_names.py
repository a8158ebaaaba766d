"""The names that Woxi may run, and those that neither Wolfram Language engine blanks."""

import re
from pathlib import Path

_LISTED = Path(__file__).with_name("wolfram_allowed.txt").read_text(encoding="utf-8")
ALLOWED = frozenset(re.sub("#.*", "", _LISTED).split())

NEVER_BLANKED = frozenset({"List", "Rule", "RuleDelayed", "CompoundExpression"})
# Nothing inside these heads is blanked.
OPAQUE = re.compile(r"Image|Graph|Graphics|Graphics3D|Random\w*")
