; Boot and vectors for games that are built without GBDK-2020. They clear RAM up to where `link` says.
	.module start
	.globl _main, _on_interrupt, end_of_game_data, s__DATA, s__INITIALIZER, s__INITIALIZED, l__INITIALIZER
__current_bank == 0xFF90
__is_GBA == 0xFF91
_oam_dma == 0xFF80

	.area _HEADER (ABS)
	.org 0x40
	push af
	xor a
	jr interrupt
	.org 0x48
	push af
	ld a, #1
	jr interrupt
	.org 0x50
	push af
	ld a, #2
interrupt:
	push bc
	push de
	push hl
	call _on_interrupt
	pop hl
	pop de
	pop bc
	pop af
	reti

	.org 0x100
	jp boot
	.org 0x150
boot:
	di
	ld a, b
	and #1
	ldh (__is_GBA), a
	ld sp, #0xE000
	ld hl, #0xC000
1$:	xor a
	ld (hl+), a
	ld a, l
	sub #<end_of_game_data
	ld a, h
	sbc #>end_of_game_data
	jr c, 1$
	ld de, #s__INITIALIZER
	ld hl, #s__INITIALIZED
	ld bc, #l__INITIALIZER
	call copy
	ld de, #dma
	ld hl, #_oam_dma
	ld bc, #dma_end - dma
	call copy
	ld a, #1
	ldh (__current_bank), a
	jp _main

copy:
	ld a, b
	or c
	ret z
	ld a, (de)
	ld (hl+), a
	inc de
	dec bc
	jr copy

dma:
	ld a, #0xC0
	ldh (0xFF46), a
	ld a, #40
1$:	dec a
	jr nz, 1$
	ret
dma_end:

	.area _CODE
	.area _HOME
	.area _INITIALIZER
	.area _GSINIT
	.area _GSFINAL
	.area _DATA
	.area _INITIALIZED
