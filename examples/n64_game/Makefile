# A libdragon game with a lit castle and two lit teapots. README.md says how to build it.
BUILD_DIR = build
LAMBENT ?= ../../build/lambent
MODELS ?= ../../build/examples

all: game.z64

include $(N64_INST)/include/n64.mk
include $(if $(T3D_INST),$(T3D_INST),$(N64_INST)/include)/t3d.mk
-include lit/lambent.mk

# make runs these, and then reads the files that they wrote.
include lit/castle.d lit/teapot.d

lit/castle.d: $(MODELS)/castle.glb
	$(LAMBENT) export $< --for libdragon -o lit --triangles 1400
	touch $@

lit/teapot.d: $(MODELS)/teapot.glb | lit/castle.d
	$(LAMBENT) export $< --for libdragon -o lit --triangles 700 --texture-bytes 32768
	touch $@

$(BUILD_DIR)/game.elf: $(BUILD_DIR)/main.o $(LAMBENT_OBJS)
$(BUILD_DIR)/game.dfs: $(LAMBENT_FILES)
game.z64: N64_ROM_TITLE = "Lambent game"
game.z64: $(BUILD_DIR)/game.dfs

clean:
	rm -rf $(BUILD_DIR) filesystem lit game.z64

-include $(wildcard $(BUILD_DIR)/*.d)

.PHONY: all clean
