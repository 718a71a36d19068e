# `make run` and `make test` each set up what they need in .venv. ARGS goes to the command.
PYTHON ?= python3
BIN := .venv/bin
# The CUDA release for this driver and its cards, as in 12.4; nothing where there is no driver.
CUDA := $(shell $(PYTHON) scripts/cuda_major.py --release)
GPU := $(if $(CUDA),.venv/.cuda$(CUDA))

.PHONY: run test test-slow test-pytorch lint

run: .venv/.base $(GPU)
	$(BIN)/gpurepro run $(ARGS)

# The tests start thousands of Pythons. Under PYTHONDONTWRITEBYTECODE each would compile the harness.
test: CHOSEN = not slow
test-slow: CHOSEN = slow
test test-slow: .venv/.dev $(GPU)
	$(BIN)/python -m compileall -q harness
	$(BIN)/pytest tests -m '$(CHOSEN)' -n 2 --dist loadfile $(ARGS)

# PyTorch stays out of .venv, since the other tests are of a machine that lacks it.
PYTORCH := build/pytorch/site-packages
test-pytorch: .venv/.dev $(PYTORCH)/torch
	PYTHONPATH=$(CURDIR)/$(PYTORCH) $(BIN)/pytest tests -m pytorch -n 2 $(ARGS)

$(PYTORCH)/torch: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $(PYTORCH) torch==2.13.0

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(BIN)/pip:
	$(PYTHON) scripts/make_venv.py .venv

# In compat mode, an editable install is the harness folder on the path, and nothing more.
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--config-settings editable_mode=compat --editable

.venv/.base: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch $@ .venv/.base

.venv/.cuda%: pyproject.toml | $(BIN)/pip
	rm -f .venv/.cuda*
	$(BIN)/python scripts/cuda_major.py --conflicts | xargs -r $(BIN)/python -m pip uninstall -qy
	$(INSTALL) '.[cuda$(basename $*)]' $$($(PYTHON) scripts/cuda_major.py --requirements)
	touch $@
