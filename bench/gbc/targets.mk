SOAK_MINUTES ?= 60

.PHONY: bench bench-gbc soak-gbc
bench: bench-gbc

bench-gbc: test-build
	scripts/setup bench
	build/bench/gbc/gbc_bench build ../shared/data

soak-gbc: test-build
	build/bench/gbc/gbc_soak $(SOAK_MINUTES)
	cd build && tests/gbc/gbc_tests --gtest_brief=1 --gtest_filter='*RefusedWithAReason' --gtest_shuffle --gtest_repeat=$(SOAK_MINUTES)
