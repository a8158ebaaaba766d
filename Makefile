# tasks.py does the installing, into .venv, and is all that Windows needs.
PYTHON ?= python3
BIN := .venv/bin
TASKS := $(PYTHON) tasks.py
NEWEST := .newest-python/bin/python
PUBLIC := algeble strings chance protocol workers algeble.solver.solution

.PHONY: run test quick test-postgres test-newest test-strings check docs constraints

run test quick:
	$(TASKS) $@ $(ARGS)

# The storage and web tests again, on a PostgreSQL server that it starts for them. Two slow
# files that store nothing of their own are left out.
test-postgres: .venv/has-test
	$(BIN)/python -m tests.postgres $(TASKS) test tests/hall tests/web \
		--ignore tests/web/test_translatable.py --ignore tests/web/test_squigby.py $(ARGS)

# Serves a new hall and plays every game, on the newest Python that conda-forge has.
test-newest: .venv/has-test $(NEWEST)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(NEWEST) --constraint constraints.txt --group test .
	$(NEWEST) -m pytest -p no:cacheprovider tests/cli/test_platforms.py

# The strings library's own distribution: bare on the oldest Python, and with its extras on the newest.
test-strings: .venv/has-test $(NEWEST)
	$(BIN)/python -m tests.strings_alone 3.11
	$(BIN)/python -m tests.strings_alone $(NEWEST) numpy faker hypothesis encodings

$(NEWEST):
	micromamba create --yes --quiet --prefix ./.newest-python --override-channels --channel conda-forge python

docs: .venv/has-docs
	$(BIN)/pdoc --output-directory docs/api --no-show-source $(addprefix puzzlehall.,$(PUBLIC))

check: .venv/has-test .venv/has-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm install --no-package-lock --no-audit --no-fund --silent
	npm run --silent check

# Moves every pin to the newest version that fits.
constraints: .venv/has-hall
	$(BIN)/uv pip compile --quiet --universal --upgrade --python-version 3.11 --no-header \
		--no-annotate pyproject.toml --group test --group check --group docs --group peers --output-file constraints.txt

.venv/has-%: pyproject.toml constraints.txt
	$(TASKS) install $*
