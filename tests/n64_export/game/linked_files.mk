# Read after a game's Makefile, this makes its ROM one that MAME can run.
N64_ROM_ELFCOMPRESS = 0
N64_LDFLAGS += --wrap=dfs_init
# Decompression races the cartridge's transfers, which linked files do not have.
LAMBENT_MKSPRITE_FLAGS = --compress 0
LAMBENT_MKASSET_FLAGS = --compress 0

$(BUILD_DIR)/game.elf: $(BUILD_DIR)/linked_files.o $(BUILD_DIR)/file_list.o

$(BUILD_DIR)/file_list.o: $(LAMBENT_FILES)
	{ echo '.data; .balign 4; .globl linked_files; linked_files:'; \
	for file in $$(cd filesystem && find * -type f); do \
		echo ".section .rodata; 1: .asciz \"$$file\"; 2: .incbin \"filesystem/$$file\"; 3: .data; .word 1b, 2b, 3b, 2b"; \
	done; echo '.word 0'; } | $(N64_CC) -c $(N64_ASFLAGS) -x assembler -o $@ -
