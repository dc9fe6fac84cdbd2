PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check notebooks install

run: install
	$(BIN)/populator run seeds/capitals.yaml

test: install
	$(BIN)/pytest -n auto

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: install
	$(BIN)/python notebooks/refresh.py

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
