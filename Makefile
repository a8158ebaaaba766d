# `make run` and `make test` need only Python and make. All that they install goes in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt
# Reordered, the files of a few long tests would come last, and leave cores idle.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
PUBLIC := algeble strings chance protocol workers algeble.solver.solution

.PHONY: run test test-postgres check docs constraints

run: .venv/has-hall
	$(BIN)/puzzlehall serve $(ARGS)

test: .venv/has-test
	$(BIN)/python scripts/install_programs.py
	$(PYTEST) $(ARGS)

# The storage and web tests again, on a PostgreSQL server that it starts for them.
test-postgres: .venv/has-test
	$(BIN)/python -m tests.postgres $(PYTEST) tests/hall tests/web $(ARGS)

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
constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --upgrade --python-version 3.11 --no-header \
		--no-annotate pyproject.toml --group test --group check --group docs --group peers --output-file constraints.txt

$(BIN)/uv:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Puzzlehall needs Python 3.11 or later: name one with PYTHON=.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

.venv/has-hall: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	touch $@

.venv/has-%: .venv/has-hall
	$(INSTALL) --group $*
	touch $@
