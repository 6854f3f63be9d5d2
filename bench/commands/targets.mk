SWEPT ?= /usr/share/assimp/models $(wildcard ../shared/data/formats ../shared/data/awkward)

.PHONY: bench bench-commands sweep-inputs
bench: bench-commands

bench-commands:
	scripts/setup build emulator test bench
	$(CONFIGURE) -B build -DLAMBENT_TESTS=ON
	cmake --build build -j $(JOBS) --target lambent emulatorjs example_castle make_bench_inputs
	bench/commands/measure build ../shared/data

sweep-inputs: all
	scripts/setup bench
	bench/commands/sweep build/lambent $(SWEPT)
