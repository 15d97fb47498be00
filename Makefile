# make run [PORT=8000] [ARGS="--workers 2"]   set everything up, and serve
# make test [ARGS="-k clock"]                 set everything up, and run the tests
# make test-quick                             the rules, the core and the API, in under a minute
# make image [ARGS=--debian]                  build the image with buildah, and play a game against it
# make lint                                   style, types and the direction of imports
# make openapi                                write openapi.yaml from the code, and the SDK's types from it
#
# PYTHON=/path/to/python chooses the interpreter. SYSTEM_PACKAGES=off installs nothing system-wide.

PORT ?= 8000
BIN := .venv/bin

# Last, so that the programs that .ci/run fetches shadow nothing.
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: run test test-quick image lint openapi sdk-types venv dev-venv redis
.NOTPARALLEL:

run: venv $(if $(value RAMI_REDIS_URL),,redis)
	@exec $(BIN)/rami serve --port $(PORT) $(ARGS)

# More processes than two cores have, since many tests wait for a server or a clock. Each takes a
# whole file, whose fixtures are then made once, in the order that tests/conftest.py gives.
test: dev-venv redis
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

QUICK := tests/game tests/eventsourcing tests/api tests/store tests/workers tests/audit/test_referee.py \
	tests/audit/test_verify.py tests/spec/test_answers.py tests/spec/test_document.py \
	tests/test_stored_formats.py

test-quick: dev-venv redis
	$(BIN)/pytest -n 2 $(QUICK) $(ARGS)

image: dev-venv redis
	$(BIN)/python -m scripts.try_image $(ARGS)

lint: dev-venv
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Through a draft, so that a failure leaves the old file whole.
openapi: venv
	$(BIN)/python -m service.api.spec > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml
	@$(MAKE) --no-print-directory sdk-types

# A field with a default may be left out of a request. ARGS=--check only compares.
sdk-types:
	npx --yes --prefer-offline -p openapi-typescript@7.13.0 -p typescript@5.9.3 openapi-typescript \
		openapi.yaml --default-non-nullable false -o service/web/sdk/openapi.d.ts $(ARGS)

venv:
	@sh scripts/make-venv.sh

dev-venv:
	@sh scripts/make-venv.sh dev

redis:
	@sh scripts/get-redis.sh
