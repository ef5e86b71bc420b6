# The front door: each target installs what it needs, then hands over to CMake.
BUILD ?= build
ARGS ?= examples/tour.js
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
DESTDIR ?=
export PREFIX DESTDIR

NPM_STAMP := node_modules/.package-lock.json
PROJECTS_STAMP := tests/projects/node_modules/.package-lock.json
NPX := node_modules/.bin
C_FILES = $(shell find include src tools tests examples bench -name node_modules -prune -o -name '*.[ch]' -print)

.PHONY: all run test install uninstall package sanitize second-engine ports fuzz soak lint lint-c lint-js lint-scripts format bench clean packages-build

all: $(BUILD)/build.ninja $(NPM_STAMP)
	@cmake --build $(BUILD) --parallel $(JOBS)

run: all
	$(BUILD)/rondo $(ARGS)

test: all $(PROJECTS_STAMP)
	@tools/install-packages test
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

sanitize: all
	tools/sanitize $(BUILD) $(JOBS) '$(TESTS)'

second-engine: all
	tools/second-engine $(BUILD)

ports:
	@tools/install-packages ports
	tools/ports $(BUILD) $(JOBS) $(PORTS)

fuzz: all
	@tools/install-packages fuzz
	tools/fuzz $(BUILD) $(or $(SECONDS),300) $(FUZZ)

soak: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target host-addon-host values-addon
	BUILD=$(abspath $(BUILD)) $(BUILD)/rondo --expose-gc tests/soak/main.js $(or $(SECONDS),300)

install uninstall: all
	@packaging/place $@ $(BUILD)

package: all
	@tools/install-packages package
	cd $(BUILD) && DESTDIR= cpack

lint: lint-c lint-js lint-scripts

lint-c: all
	@tools/install-packages lint
	@echo clang-format && clang-format --dry-run --Werror $(C_FILES)
	@echo clang-tidy && printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P $(JOBS) -n 4 clang-tidy -p $(BUILD) --quiet --extra-arg=-fno-caret-diagnostics \
			--extra-arg=-Wno-ignored-optimization-argument

lint-js: $(NPM_STAMP)
	@printf '$(NPX)/%s\n' 'eslint --max-warnings=0 .' 'prettier --check --log-level=warn .' \
		tsc 'tsc --project viewer' | xargs -t -P $(JOBS) -L 1 env

lint-scripts:
	@tools/install-packages lint
	shellcheck $$(grep -rlE --exclude-dir=node_modules '^#!.*(/| )(ba)?sh$$' .ci bench packaging tools tests)
	pyflakes3 bench/run

format: $(NPM_STAMP)
	@tools/install-packages lint
	@clang-format -i $(C_FILES)
	$(NPX)/prettier --write --log-level=warn .

bench: all $(PROJECTS_STAMP)
	@tools/install-packages bench
	@cmake --build $(BUILD) --parallel $(JOBS) --target bench-loop bench-bare-engine
	bench/all $(BUILD) $(PARTS)

clean:
	rm -rf $(BUILD)

packages-build:
	@tools/install-packages build

$(NPM_STAMP): package-lock.json | packages-build
	npm ci --ignore-scripts

# By rondo, since npm leaves out a runner's addon under a Node that is too old for it.
$(PROJECTS_STAMP): tests/projects/package-lock.json | all
	cd tests/projects && $(abspath $(BUILD))/rondo npm ci --ignore-scripts

$(BUILD)/build.ninja: | packages-build $(NPM_STAMP)
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)
