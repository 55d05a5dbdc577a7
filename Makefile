# `make run` and `make test` set up all that they need in .venv, given Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check pins

run: .venv/.has-run
	$(BIN)/dsafit serve $(if $(PORT),--port $(PORT))

test: .venv/.has-test
	$(BIN)/python -m pytest

check: .venv/.has-dev .venv/checked/dsafit
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd .venv/checked && ../bin/lint-imports --no-logo ../../pyproject.toml

# The checkers take a package's name from its folder's.
.venv/checked/dsafit: | $(BIN)/python
	mkdir -p $(@D) && ln -s ../.. $@

# The exact versions that servers install. Run it after changing requirements.txt.
pins: .venv/.has-dev
	$(BIN)/uv pip compile requirements.txt --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --output-file deploy/constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One marker for each set of packages: `run` is the product alone, the others are extras in pyproject.toml.
.venv/.has-%: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter-out run,$*),[$*])"
	@echo "Compiling the numerical kernels, once."
	$(BIN)/dsafit warm-up
	touch $@ $(if $(filter dev,$*),.venv/.has-test)
