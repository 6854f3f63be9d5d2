# Builds $(OUT)/dungeon.gbc: with GBDK-2020 if GBDK_HOME is set, and otherwise with SDCC alone.
LAMBENT ?= lambent
# Debian's Pillow is for Debian's Python.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
OUT ?= build

OBJECTS = $(patsubst src/%.c,$(OUT)/%.o,$(wildcard src/*.c)) $(OUT)/art.o
INCLUDES = -Isrc -I$(OUT) -I$(OUT)/lit
vpath %.c src $(OUT)

all: $(OUT)/dungeon.gbc

$(OUT)/lit/assets.lambent: lambent.toml $(wildcard art/*) $(wildcard $(LAMBENT))
	$(LAMBENT) export lambent.toml --for gbdk --name assets -o $(OUT)/lit
	touch $@

$(OUT)/art.c: own_art.py $(wildcard art/*)
	mkdir -p $(OUT)
	$(PYTHON) own_art.py $(OUT)

$(OBJECTS): src/game.h $(OUT)/art.c $(OUT)/lit/assets.lambent

# The number of banks is known only after the export, so the shell lists its files.
ifdef GBDK_HOME
COMPILE = $(GBDK_HOME)/bin/lcc
$(OUT)/dungeon.gbc: $(OBJECTS)
	$(COMPILE) -Wl-j -Wm-yC -Wm-yt0x19 -Wm-yoA -Wm-ynEMBER -o $@ $^ $(OUT)/lit/*.s
else
COMPILE = sdcc -msm83 --Werror -I../sdcc
$(OUT)/dungeon.gbc: $(OBJECTS) $(wildcard ../sdcc/*.* ../sdcc/gb/*)
	../sdcc/link $@ $(OBJECTS) $(OUT)/lit/*.s
endif

$(OUT)/%.o: %.c
	$(COMPILE) $(INCLUDES) -c -o $@ $<
