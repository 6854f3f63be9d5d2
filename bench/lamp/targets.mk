.PHONY: bench bench-lamp soak-lamp
bench: bench-lamp

bench-lamp: test-build
	scripts/setup bench
	build/bench/lamp/lamp_bench build/lambent ../shared/data/maps

soak-lamp: test-build
	build/bench/lamp/lamp_soak $(SOAK_MINUTES)
