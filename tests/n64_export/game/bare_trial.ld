/* As runtime/n64/system/link.ld, with room for an export's tables. */
ENTRY(_start)
SECTIONS {
  . = 0x80000400;
  .text : { KEEP(*(.text.start)) *(.text*) *(.rodata*) *(.data*) *(.sdata*) . = ALIGN(16); }
  .bss : { __bss_start = .; *(.sbss*) *(.bss*) *(COMMON) . = ALIGN(16); __bss_end = .; }
  __stack_top = 0x802F0000;
  /DISCARD/ : { *(*) }
}
