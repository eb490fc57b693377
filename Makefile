PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test soak lint bench pictures pocket

run: .venv/app-installed
	$(BIN)/companion serve --lan $(ARGS)

test: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

soak: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist loadgroup -m soak $(ARGS)

lint: .venv/tools-installed node_modules/.tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/tools-installed
	$(BIN)/python -m scripts.pictures

pocket: .venv/app-installed
	$(BIN)/python -m scripts.pocket

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Companion needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/tools-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	touch $@ .venv/app-installed

node_modules/.tools-installed: package.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js 20 or later, with npm." >&2; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	touch $@
