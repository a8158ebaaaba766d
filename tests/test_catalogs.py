"""The shipped catalogs are whole and up to date. `python tasks.py translate todo` lists any gap."""

import pytest

from scripts import catalogs

REQUIRED = [
    *((locale, "django") for locale in ("es", "fr", "zh_Hans")),
    *(("es", f"course-{track}") for track in ("python", "wolfram")),
]


@pytest.mark.parametrize(("locale", "domain"), sorted({*REQUIRED, *catalogs.existing()}))
def test_a_catalog_has_no_fault(locale, domain):
    catalog, source = catalogs.read(locale, domain), catalogs.sources()[domain]
    is_whole = catalogs.is_required(locale, domain)
    faults = list(catalogs.faults_in(catalog, source, must_be_whole=is_whole))
    if faults:
        pytest.fail("\n".join([f"{len(faults)} faults", *faults[:30]]), pytrace=False)
