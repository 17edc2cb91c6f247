PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install

demo: install
	$(BIN)/grader grade control assignments/control/samples/wrong/sarsa_uses_max.py || test $$? -eq 1
	@echo
	$(BIN)/grader batch control examples/samples/class --out out/demo

test: .venv/.developing
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	$(BIN)/python -m compileall -q -x samples grader reference assignments
	touch $@

.venv/.developing: requirements-dev.txt .venv/.installed
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
