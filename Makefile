PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NODE_READY := node_modules/.ready
SCRIPT := backend/pacts/browser/js tests/browser/finding/disguise.js

# With it, each pytest that a test starts would compile all its plugins again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick lint docs setup screen bench eval-model

demo: setup
	$(BIN)/pacts run requirements/

# More workers than cores, since a browser test spends much of its time waiting.
test: setup lint screen
	$(BIN)/pytest -q -n 4 --dist loadgroup

quick: $(READY)
	$(BIN)/pytest -q -n 2 tests/unit

lint: $(READY) $(NODE_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/tsc
	node_modules/.bin/oxlint --deny-warnings $(SCRIPT)
	node_modules/.bin/prettier --log-level warn --check $(SCRIPT)
	$(BIN)/lint-imports --no-cache

bench: setup
	$(BIN)/python tests/benchmarks/kills.py
	$(BIN)/python tests/benchmarks/scale.py
	$(BIN)/python tests/benchmarks/breaks.py

# Calls the live service. LLM names another model: make eval-model LLM=ollama:NAME
eval-model: setup
	$(BIN)/python tests/benchmarks/eval_model.py $(LLM)

# --teach is tested in a real window. Where there is no screen and Xvfb cannot be installed, that test is skipped.
screen:
	@[ -n "$$DISPLAY" ] || command -v Xvfb >/dev/null || ! command -v apt-get >/dev/null || [ "$$(id -u)" != 0 ] || \
		(apt-get update -qq && apt-get install -y -qq --no-install-recommends xvfb) >/dev/null

docs: $(READY)
	$(BIN)/python -m pacts.language.reference > docs/steps.md

setup: $(READY)
	$(BIN)/python -m compileall -q backend
	$(BIN)/pacts install-browser

# uv installs in a fraction of pip's time. Compiled bytecode more than halves the start-up time.
$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "PACTS needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable '.[dev,mcp,ocr,openai]'
	touch $@

# Only the checks of the in-page script need Node. Their versions are pinned, so there is no lock file.
$(NODE_READY): package.json
	@command -v npm >/dev/null || { echo "make test needs Node 20 or newer, with npm, to check the in-page script"; exit 1; }
	npm install --silent --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@
