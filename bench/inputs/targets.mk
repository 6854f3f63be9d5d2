SWEPT ?= /usr/share/assimp/models $(wildcard ../shared/data/formats)

.PHONY: bench bench-inputs sweep-inputs
bench: bench-inputs

bench-inputs:
	scripts/setup build test bench
	$(CONFIGURE) -B build -DLAMBENT_TESTS=ON
	cmake --build build -j $(JOBS) --target lambent make_bench_inputs
	bench/inputs/measure build ../shared/data

sweep-inputs: all
	scripts/setup bench
	bench/inputs/sweep build/lambent $(SWEPT)
