# `make run` and `make test` set up all that they need in .venv, given Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
WARM_UP := $(BIN)/python -c "import models; models.warm_up()"

.PHONY: run test check

run: .venv/.has-run
	$(BIN)/dsafit serve $(if $(PORT),--port $(PORT))

test: .venv/.has-test
	$(BIN)/python -m pytest

check: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One marker for each set of packages: `run` is the product alone, the others are extras in pyproject.toml.
.venv/.has-%: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter-out run,$*),[$*])"
	@echo "Compiling the numerical kernels, once."
	$(WARM_UP)
	touch $@
