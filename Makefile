# `make` reproduces everything; `make test` runs the tests. Both first set up .venv.
# Pass options to Snakemake with ARGS, as in: make ARGS="--config seed=1"

PYTHON ?= python3
# Tests run make too, and the options given to pytest are not meant for that.
unexport ARGS
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
REPRODUCE := $(BIN)/python -m reproduction

# The stamp's name follows the content of the lock file, and is written only when all is installed.
INSTALLED := .venv/installed-$(firstword $(shell { pwd; cat requirements/workflow.lock; } | cksum))
DEVELOPING := $(INSTALLED)-$(firstword $(shell cksum requirements/development.lock))

.PHONY: all quick install verify compare test test-slow lint benchmark lock

all: | $(INSTALLED)
	@$(REPRODUCE) $(ARGS) -- all

quick: | $(INSTALLED)
	@$(REPRODUCE) --quick $(ARGS) -- all

table_%: | $(INSTALLED)
	@$(REPRODUCE) $(ARGS) -- results/tables/$@.md
	@cat results/tables/$@.md

figure_%: | $(INSTALLED)
	@$(REPRODUCE) $(ARGS) -- figures/$@.png

hilbert_%: | $(INSTALLED)
	@$(REPRODUCE) $(ARGS) -- figures/$@.png

verify compare: | $(INSTALLED)
	@$(REPRODUCE) --$@ $(ARGS)

test: | $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

test-slow: | $(DEVELOPING)
	$(BIN)/python -m pytest -m slow $(ARGS)

lint: | $(DEVELOPING)
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy src

benchmark: | $(DEVELOPING)
	$(BIN)/python -m benchmarks $(ARGS)

install: | $(INSTALLED)

$(INSTALLED):
	@$(PYTHON) -c 'import sys; sys.exit("svmir needs Python 3.11 or later: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	@echo "Installing the locked packages into .venv; this takes a minute or two."
	$(PYTHON) -m venv --clear .venv
	$(PIP) --require-hashes --requirement requirements/workflow.lock
	$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

$(DEVELOPING): | $(INSTALLED)
	$(PIP) --require-hashes --requirement requirements/development.lock
	@touch $@

# Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml --extra workflow --group test -o requirements/workflow.lock
	$(LOCK) --group development -c requirements/workflow.lock -o requirements/development.lock
