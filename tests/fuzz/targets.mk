# Each target runs for this long. What one finds is saved beside its corpus, in build-fuzz/corpus.
FUZZ_SECONDS ?= 60

.PHONY: fuzz
fuzz:
	scripts/setup build test fuzz
	$(CONFIGURE) -B build-fuzz -DCMAKE_CXX_COMPILER=clang++-16 -DLAMBENT_TESTS=ON -DLAMBENT_SANITIZE=ON -DLAMBENT_FUZZ=ON
	cmake --build build-fuzz -j $(JOBS) --target fuzzer
	for corpus in $$(build-fuzz/tests/fuzz/fuzzer | sed 's|^|build-fuzz/corpus/|'); do \
		build-fuzz/tests/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=$$corpus/ $$corpus || exit; \
	done
