PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PEER := bench/boardgame-io
BIOME := npx --yes @biomejs/biome@2.6.11
TSC := npx --yes --package typescript@7.1.2 tsc
OPENAPI_TYPES := npx --yes openapi-typescript@7.13.0

PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# Something of every layer, from the rules to a real server and a browser.
QUICK := $(addprefix tests/,browser/test_proof.py conformance/test_archives.py domain frozen replays service \
	projections/test_catalogue.py operations/test_feeds.py bad_input/test_permissions.py test_docs.py)

.PHONY: demo quick test lint types bench

demo: $(VENV)/installed
	$(BIN)/tablescribe demo $(ARGS)

quick: $(VENV)/installed-dev
	$(PYTEST) --sqlite-only $(QUICK) $(ARGS)

test: $(VENV)/installed-dev
	$(PYTEST) $(ARGS)

lint: $(VENV)/installed-dev .linked types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd .linked && ../$(BIN)/lint-imports ../pyproject.toml --no-logo --cache-dir ../.import_linter_cache
	$(BIOME) ci
	$(TSC) --project jsconfig.json

# The API's answers as types, for service/web/types.d.ts.
types: $(VENV)/installed-dev
	mkdir -p .types && $(BIN)/python -m tools.openapi >.types/openapi.json
	$(OPENAPI_TYPES) .types/openapi.json --output .types/api.d.ts \
		--root-types --root-types-no-schema-prefix --default-non-nullable=false --empty-objects-unknown

bench: $(VENV)/installed-dev $(PEER)/node_modules
	$(BIN)/python -m bench $(ARGS)

# The package as it is installed, for mypy, import-linter and editors.
.linked: tablescribe Makefile
	rm -rf $@ && mkdir -p $@/tablescribe
	ln -s $(addprefix ../../,$(wildcard tablescribe/*.*) domain replays projections service) $@/tablescribe
	ln -s ../plugins/chess/tablescribe_chess $@

$(PEER)/node_modules: $(PEER)/package.json
	cd $(PEER) && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml plugins/chess/pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable . --editable plugins/chess
	touch $@

$(VENV)/installed-dev: pyproject.toml plugins/chess/pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]' --editable plugins/chess
	touch $@ $(VENV)/installed
