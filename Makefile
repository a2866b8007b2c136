PYTHON ?= python3
BIN := .venv/bin
LOCALE := advisor/words/locale

.PHONY: hint test wheel wheel-check lowest-check messages samples puzzles picture

hint: .venv/installed
	$(BIN)/advisor hint deal:7

test: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent check
	$(BIN)/pytest --numprocesses 2 --dist loadfile

wheel: .venv/installed-dev
	rm -rf dist
	$(BIN)/python -m build . > .venv/build.log 2>&1 || { cat .venv/build.log; exit 1; }

# Install the wheel away from the checkout, and use its presets, nets, samples, page and catalogue.
wheel-check: wheel
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(PYTHON) -m venv "$$scratch/venv"; cd "$$scratch"; export ADVISOR_CACHE="$${ADVISOR_CACHE:-$$scratch/cache}"; \
	venv/bin/pip install --quiet "$(CURDIR)"/dist/*.whl; \
	venv/bin/advisor hint deal:7 --top 1; \
	venv/bin/advisor show "$(CURDIR)/docs/screenshot.png" | grep "Read from a picture"; \
	venv/bin/advisor replay one-blunder --lang ja --html review.html | grep 悪手; \
	venv/bin/python -c 'from advisor.web.server import STATIC; assert (STATIC / "index.html").exists()'

# The everyday tests again, with the oldest release of each library that we allow.
lowest-check: .venv/installed-dev
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(BIN)/uv venv --quiet --python $(BIN)/python "$$scratch"; \
	$(BIN)/uv pip install --quiet --python "$$scratch" --resolution lowest-direct --only-binary :all: -r pyproject.toml; \
	$(BIN)/uv pip install --quiet --python "$$scratch" pytest hypothesis httpx; \
	PYTHONPATH=. ADVISOR_CACHE="$$scratch/cache" "$$scratch/bin/pytest" -q -p no:cacheprovider \
		tests/cli/test_commands.py tests/cli/test_systems.py tests/formats/test_typed.py tests/web/test_requests.py

messages: .venv/installed-dev
	PYTHONPATH=. $(BIN)/pybabel -q extract -F $(LOCALE)/babel.toml --no-location --no-default-keywords -k Message -k say -k later -o .venv/advisor.pot advisor sample_games
	$(BIN)/pybabel -q update -D advisor -i .venv/advisor.pot -d $(LOCALE) --no-wrap --ignore-obsolete --no-fuzzy-matching --ignore-pot-creation-date
	$(BIN)/pybabel -q compile -D advisor -d $(LOCALE)

samples: .venv/installed
	for game in sample_games/*.txt; do $(BIN)/advisor replay $$game --lang en --out $$game --force > /dev/null; done

puzzles: .venv/installed
	$(BIN)/python -m advisor.practice.mining

picture: .venv/installed-dev
	PYTHONPATH=. $(BIN)/python docs/picture.py

node_modules/installed: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
