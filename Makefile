# `make` reproduces everything; `make test` runs the tests. Both first set up .venv.
# Pass options to Snakemake with ARGS, as in: make ARGS="--config seed=1"

ifeq ($(OS),Windows_NT)
$(error The workflow needs Linux or macOS. On Windows, run it inside WSL: wsl --install)
endif

PYTHON ?= python3
UV ?= uv
# Tests run make too, and the options given to pytest are not meant for that.
unexport ARGS
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
REPRODUCE := $(BIN)/python -m reproduction

# A stamp's name follows the content of its lock file, and is written only when all is installed.
checksum = $(firstword $(shell { pwd; cat requirements/$(1).lock; } | cksum))
INSTALLED := .venv/installed-$(call checksum,workflow)
DEVELOPING := $(INSTALLED)-$(call checksum,development)
BENCHMARKING := $(DEVELOPING)-$(call checksum,benchmark)

COMMANDS := all quick install verify compare test test-slow lint docs benchmark lock
.PHONY: $(COMMANDS)
.SUFFIXES:

all: | $(INSTALLED)
	@$(REPRODUCE) $(ARGS)

quick: | $(INSTALLED)
	@$(REPRODUCE) --quick $(ARGS)

verify compare: | $(INSTALLED)
	@$(REPRODUCE) --$@ $(ARGS)

# Any other word names a table, a figure or a file. A misspelt one is told the nearest.
ITEMS := $(filter-out $(COMMANDS) .venv/%,$(MAKECMDGOALS))
.PHONY: $(ITEMS)
$(ITEMS): | $(INSTALLED)
	@$(REPRODUCE) --item "$@" $(ARGS)

test: | $(DEVELOPING)
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

test-slow: | $(DEVELOPING)
	$(BIN)/python -m pytest -m slow --numprocesses 2 --dist loadgroup $(ARGS)

lint: | $(DEVELOPING)
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy src
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m snakemake --lint

docs: | $(DEVELOPING)
	$(BIN)/python -m sphinx -W --keep-going --quiet $(ARGS) docs build/docs
	@echo "Open build/docs/index.html"

benchmark: | $(BENCHMARKING)
	$(BIN)/python -m benchmarks $(ARGS)

install: | $(INSTALLED)

$(INSTALLED):
	@$(PYTHON) -c 'import sys; sys.exit("svmir needs Python 3.15 or later: make PYTHON=..." if sys.version_info < (3, 15) else 0)'
	@echo "Installing the locked packages into .venv; this takes a minute or two."
	@$(PYTHON) -m venv --clear .venv
	@$(PIP) --require-hashes --requirement requirements/workflow.lock
	@$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

$(DEVELOPING): | $(INSTALLED)
	@echo "Installing the tools for tests and docs into .venv."
	@$(PIP) --require-hashes --requirement requirements/development.lock
	@touch $@

$(BENCHMARKING): | $(DEVELOPING)
	@echo "Compiling a peer of the benchmarks into .venv."
	@$(PIP) --require-hashes --requirement requirements/benchmark.lock
	@touch $@

LOCK := $(UV) pip compile --quiet --universal --python-version 3.15 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml --extra workflow --group install -o requirements/workflow.lock
	$(LOCK) --group test --group development --group docs -c requirements/workflow.lock -o requirements/development.lock
	$(LOCK) --group benchmark -c requirements/workflow.lock -o requirements/benchmark.lock
