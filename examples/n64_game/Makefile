# A libdragon game in which a watchman carries a lantern through a castle. README.md says how to build it.
BUILD_DIR = build
LAMBENT ?= ../../build/lambent
MODELS ?= ../../build/examples

all: game.z64

include $(N64_INST)/include/n64.mk
include $(if $(T3D_INST),$(T3D_INST),$(N64_INST)/include)/t3d.mk

lit/castle.lambent: $(MODELS)/castle.glb
	$(LAMBENT) export $< --for libdragon -o lit --depfile lit/castle.d --triangles 1400 \
		--lamps 3 --ambient 30385a --light-color 9a8c80

lit/watchman.lambent: $(MODELS)/watchman.glb
	$(LAMBENT) export $< --for libdragon -o lit --depfile lit/watchman.d --animation Walk,Stand --triangles 800 \
		--texture-bytes 32768 --texture-format ci8

# When a file that make includes has changed, it starts again, and so reads what the exports wrote.
lit/%.d: lit/%.lambent
	touch $@

ifneq ($(MAKECMDGOALS),clean)
-include lit/lambent.mk
include lit/castle.d lit/watchman.d
endif

$(BUILD_DIR)/game.elf: $(BUILD_DIR)/main.o $(LAMBENT_OBJS)
$(BUILD_DIR)/game.dfs: $(LAMBENT_FILES)
game.z64: N64_ROM_TITLE = "Lambent game"
game.z64: $(BUILD_DIR)/game.dfs

clean:
	rm -rf $(BUILD_DIR) filesystem lit game.z64

-include $(wildcard $(BUILD_DIR)/*.d)

.PHONY: all clean
