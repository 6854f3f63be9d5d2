BUILD_DIR = build
all: game.z64

include $(N64_INST)/include/n64.mk
include $(if $(T3D_INST),$(T3D_INST),$(N64_INST)/include)/t3d.mk
include lit/lambent.mk

N64_CFLAGS += -DTRIAL_OPTIONS=$(OPTIONS)
N64_LDFLAGS += --wrap=rspq_next_buffer
$(BUILD_DIR)/game.elf: $(BUILD_DIR)/libdragon_trial.o $(LAMBENT_OBJS)
$(BUILD_DIR)/game.dfs: $(LAMBENT_FILES)
game.z64: $(BUILD_DIR)/game.dfs
