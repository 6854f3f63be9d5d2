# Folders that each hold a diffuse.* and a normal.* image.
MATERIALS ?= $(wildcard ../shared/data/materials/*)

.PHONY: bench bench-palette
bench: bench-palette

# OpenBLAS is left to choose its best kernel for the processor.
bench-palette:
	scripts/setup build test bench
	$(CONFIGURE) -B build -DLAMBENT_TESTS=ON
	cmake --build build -j $(JOBS) --target lambent palette_timer
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
	  /usr/bin/python3 bench/palette/compare.py build $(MATERIALS)
