# Both need the models in ../shared/data. The benchmark leaves its pictures in build/bench-n64/.
.PHONY: bench bench-n64 soak-n64
bench: bench-n64

bench-n64: test-build
	build/bench/n64/n64_bench ../shared/data build/bench-n64 kernels pages objects shadows animations scenes

soak-n64: test-build
	build/bench/n64/n64_bench ../shared/data build/bench-n64 soak-scene=180 soak-object=600
