# Builds every export in this folder into a libdragon game. Include it after n64.mk and t3d.mk, then add:
#
#   $(BUILD_DIR)/game.elf: $(LAMBENT_OBJS)
#   $(BUILD_DIR)/game.dfs: $(LAMBENT_FILES)

ifndef T3D_GLTF_TO_3D
$(error Include n64.mk and tiny3d's t3d.mk before lambent.mk)
endif

LAMBENT_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
# The folder that becomes rom:/.
LAMBENT_FILESYSTEM ?= filesystem
# Further flags for mksprite and for mkasset, such as --compress 2.
LAMBENT_MKSPRITE_FLAGS ?=
LAMBENT_MKASSET_FLAGS ?=

lambent_goal := $(.DEFAULT_GOAL)
lambent_library := $(LAMBENT_DIR)/lambent
lambent_build := $(BUILD_DIR)/lambent

N64_C_AND_CXX_FLAGS += -I$(LAMBENT_DIR) -I$(lambent_library)/libdragon

# Each adds to LAMBENT_ASSETS, and a scene or an animated object to one more list.
LAMBENT_ASSETS :=
LAMBENT_SCENES :=
LAMBENT_ANIMATED :=
include $(wildcard $(LAMBENT_DIR)/*_lit.mk)

lambent_c := $(wildcard $(lambent_library)/*/*.c)
lambent_cpp := $(if $(LAMBENT_SCENES)$(LAMBENT_ANIMATED),$(wildcard $(lambent_library)/*/*.cpp))
lambent_c_objs := $(patsubst $(LAMBENT_DIR)/%.c,$(lambent_build)/%.o,$(lambent_c) $(LAMBENT_ASSETS:%=$(LAMBENT_DIR)/%.c))
lambent_cpp_objs := $(lambent_cpp:$(LAMBENT_DIR)/%.cpp=$(lambent_build)/%.o)

LAMBENT_OBJS := $(lambent_c_objs) $(lambent_cpp_objs) $(lambent_build)/rsp_lambent.o
LAMBENT_FILES := $(LAMBENT_ASSETS:%=$(LAMBENT_FILESYSTEM)/%.t3dm)

$(lambent_c_objs): $(lambent_build)/%.o: $(LAMBENT_DIR)/%.c
	@mkdir -p $(@D)
	@echo "    [CC] $<"
	$(N64_CC) -c $(N64_CFLAGS) -MMD -MP -o $@ $<

$(lambent_cpp_objs): $(lambent_build)/%.o: $(LAMBENT_DIR)/%.cpp
	@mkdir -p $(@D)
	@echo "    [CXX] $<"
	$(N64_CXX) -c $(N64_CXXFLAGS) -std=gnu++20 -fno-exceptions -I$(lambent_library) -MMD -MP -o $@ $<

# n64.mk's rule for microcode takes only files under SOURCE_DIR, and this folder may be anywhere.
$(lambent_build)/rsp_lambent.o: $(lambent_library)/libdragon/rsp_lambent.S $(wildcard $(lambent_library)/shading/*)
	$(MAKE) --always-make -f $(N64_INST)/include/n64.mk SOURCE_DIR=$(<D) BUILD_DIR=$(@D) \
		RSPASFLAGS='$(N64_RSPASFLAGS)' $@

# An asset's sprites are made with its model, and come first, so that a failure leaves no target.
# The importer names its animations' files by what follows "filesystem/" in its output's path.
$(LAMBENT_FILES): $(LAMBENT_FILESYSTEM)/%.t3dm: $(LAMBENT_DIR)/%/model.glb $(LAMBENT_DIR)/%.mk
	@echo "    [LAMBENT] $@"
	rm -f $@ $(basename $@)/[0-9][0-9][0-9]*.sprite $(basename $@)/sky.sprite $(basename $@).*.sdata
	mkdir -p $(basename $@) $(lambent_build)/filesystem
	$(N64_MKSPRITE) --format $($*_FORMAT) $(LAMBENT_MKSPRITE_FLAGS) -o $(basename $@) $($*_PNGS)
	$(if $($*_SKY),$(N64_MKSPRITE) --format RGBA32 $(LAMBENT_MKSPRITE_FLAGS) -o $(basename $@) $($*_SKY))
	$(T3D_GLTF_TO_3D) $< $(lambent_build)/filesystem/$(@F) --base-scale=$($*_SCALE)
	$(if $(filter $*,$(LAMBENT_ANIMATED)),mv $(lambent_build)/filesystem/$*.*.sdata $(@D))
	$(N64_BINDIR)/mkasset $(LAMBENT_MKASSET_FLAGS) -o $(@D) $(lambent_build)/filesystem/$(@F)

-include $(lambent_c_objs:.o=.d) $(lambent_cpp_objs:.o=.d)

.DEFAULT_GOAL := $(lambent_goal)
