import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def assert_examples_hold(text, name, namespace):
    examples = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    results = runner.run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=str)
def test_the_examples_in_a_page_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_examples_hold(page.read_text().replace("```", ""), page.name, {})


@pytest.mark.parametrize(
    "name", ["puzzlehall.algeble", "puzzlehall.strings", "puzzlehall.strings.faker"]
)
def test_the_examples_in_a_docstring_hold(name):
    module = import_module(name)
    assert_examples_hold(module.__doc__, name, dict(vars(module)))


def test_links_lead_to_files():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([\w./-]+)[)#]", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
