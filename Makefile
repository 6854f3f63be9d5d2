# Short cuts over CMake. Each target first installs the Debian packages that it needs.

# A folder is one translation unit, which makes a full build several times faster.
CONFIGURE = cmake -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 $(CMAKE_FLAGS)
JOBS = $(shell nproc)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all program emulator demo web webassembly package install test test-build lint lint-js format clean

# Only the play page needs the emulator, so all the rest is built even where npm cannot reach its registry.
all: program
	-$(MAKE) emulator

program:
	scripts/setup build
	$(CONFIGURE) -B build
	cmake --build build -j $(JOBS) --target lambent manual example_models example_castle

emulator: program
	scripts/setup emulator
	cmake --build build --target emulatorjs

demo: all
	build/lambent build build/examples/teapot.glb -o build/demo/teapot.gbc --report build/demo/report.html
	build/lambent preview build/demo/teapot.gbc -o build/demo/teapot.gif
	build/lambent build build/examples/teapot.glb -o build/demo/teapot.z64
	-build/lambent preview build/demo/teapot.gbc -o build/demo/play.html
	@echo
	@echo "In $(CURDIR)/build/demo, open play.html, report.html or teapot.gif, or play teapot.gbc or teapot.z64."

# The site, in build/web, and the npm package, as build/lambent-VERSION.tgz. The native program makes their examples.
web: emulator node_modules
	scripts/setup web
	scripts/with-emscripten $(MAKE) webassembly
	scripts/with-emscripten scripts/assemble-web build-web/web/wasm build

webassembly:
	scripts/web-libraries
	emcmake $(CONFIGURE) -B build-web -DLAMBENT_LIBRARIES="$$LAMBENT_CACHE/libraries/prefix"
	cmake --build build-web -j $(JOBS) --target lambent_wasm gambatte_wasm

node_modules: package-lock.json
	scripts/setup emulator
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

PREFIX ?= /usr/local
install: all
	cmake --install build --prefix $(PREFIX)

package: emulator
	scripts/setup package
	cd build && cpack

test-build:
	scripts/setup build emulator test
	$(CONFIGURE) -B build -DLAMBENT_TESTS=ON
	cmake --build build -j $(JOBS)

# GCC 12's leak checker sometimes misreads the thread-local data of a library that is loaded late, and crashes at exit.
test: test-build
	$(CTEST) --test-dir build
	$(CONFIGURE) -B build-sanitize -DLAMBENT_TESTS=ON -DLAMBENT_SANITIZE=ON
	cmake --build build-sanitize -j $(JOBS)
	ASAN_OPTIONS=intercept_tls_get_addr=0 LSAN_OPTIONS=suppressions=$(CURDIR)/tests/leaks.supp:print_suppressions=0 \
		$(CTEST) --test-dir build-sanitize

SOURCES = $(shell find src web runtime tests bench examples -name '*.cpp' -o -name '*.c' -o -name '*.h' 2>/dev/null)
SHELL_SOURCES = $(shell grep -rlE '^.!.*(ba)?sh$$' .ci scripts bench tests examples)
PYTHON_SOURCES = $(shell find scripts src tests bench examples -name '*.py')

lint-js: node_modules
	npx eslint --max-warnings 0
	for project in . web/studio web/npm; do npx tsc -p $$project || exit; done

lint: test-build lint-js
	scripts/setup lint
	clang-format --dry-run --Werror $(SOURCES)
	shellcheck -x -P SCRIPTDIR $(SHELL_SOURCES)
	flake8 --max-line-length 120 $(PYTHON_SOURCES)
	mypy --strict --cache-dir build/mypy $(filter-out tests/%,$(PYTHON_SOURCES))
	run-clang-tidy -quiet -p build -j $(JOBS)

format:
	clang-format -i $(SOURCES)

clean:
	rm -rf build build-sanitize build-fuzz build-web node_modules

include $(wildcard bench/*/targets.mk examples/*/targets.mk tests/*/targets.mk)
