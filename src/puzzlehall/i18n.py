"""gettext for code that may not import Django. It reads the same catalogs as the pages do."""

import gettext as stdlib_gettext
from pathlib import Path

LOCALE_FOLDER = Path(__file__).with_name("locale")

_catalog = stdlib_gettext.translation("django", LOCALE_FOLDER, fallback=True)
gettext = _catalog.gettext
ngettext = _catalog.ngettext
