# Short cuts over CMake. Each target first installs the Debian packages that it needs.

# A folder is one translation unit, which makes a full build several times faster.
CONFIGURE = cmake -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 $(CMAKE_FLAGS)
JOBS = $(shell nproc)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all test test-build lint format clean

all:
	scripts/setup build
	$(CONFIGURE) -B build
	cmake --build build -j $(JOBS) --target lambent

test-build:
	scripts/setup build test
	$(CONFIGURE) -B build -DLAMBENT_TESTS=ON
	cmake --build build -j $(JOBS)

test: test-build
	$(CTEST) --test-dir build
	$(CONFIGURE) -B build-sanitize -DLAMBENT_TESTS=ON -DLAMBENT_SANITIZE=ON
	cmake --build build-sanitize -j $(JOBS)
	$(CTEST) --test-dir build-sanitize

SOURCES = $(shell find src runtime tests bench examples -name '*.cpp' -o -name '*.c' -o -name '*.h' 2>/dev/null)
PYTHON_SOURCES = $(shell find scripts src tests bench examples -name '*.py')

lint: test-build
	scripts/setup lint
	clang-format --dry-run --Werror $(SOURCES)
	shellcheck scripts/setup .ci/run
	flake8 --max-line-length 120 $(PYTHON_SOURCES)
	mypy --strict --cache-dir build/mypy $(filter-out tests/%,$(PYTHON_SOURCES))
	run-clang-tidy -quiet -p build -j $(JOBS)

format:
	clang-format -i $(SOURCES)

clean:
	rm -rf build build-sanitize

include $(wildcard bench/*/targets.mk examples/*/targets.mk tests/*/targets.mk)
