PYTHON ?= python3
BIN := .venv/bin
SOURCES := api.py cli.py __main__.py domain interfaces projections referee
PYTEST_FLAGS ?= -n 2 $(if $(CI),,-m "not slow")
INSTALLED_POSTGRES := $(wildcard /usr/lib/postgresql/*/bin/initdb)
WITH_POSTGRES := $(if $(BOARDGAMIA_TEST_POSTGRES),,$(if $(INSTALLED_POSTGRES),.ci/with-postgres))

.PHONY: demo test lint format bench site screenshot clean

demo: .venv/.base
	@$(BIN)/boardgamia demo

test: .venv/.dev
	$(BIN)/pytest $(PYTEST_FLAGS)

# mypy can't follow the editable install, so it reads a folder of links named for the package.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@rm -rf .venv/typed && mkdir -p .venv/typed/boardgamia
	@for source in $(SOURCES); do ln -s "$(CURDIR)/$$source" .venv/typed/boardgamia/; done
	cd .venv/typed && MYPYPATH=. ../bin/mypy --config-file ../../pyproject.toml \
		--cache-dir ../mypy-cache -p boardgamia

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/.bench
	$(WITH_POSTGRES) $(BIN)/python -m benchmarks $(ONLY)

site: .venv/.base
	$(BIN)/python -m boardgamia.interfaces.browser.build site

screenshot: .venv/.dev
	$(BIN)/python docs/screenshot.py

clean:
	rm -rf .venv build dist site *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "boardgamia needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
