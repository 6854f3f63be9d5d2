/* The program, its variables and its stack end below the data that the compiler appends: see memory_map.h. */
ENTRY(_start)
PHDRS { all PT_LOAD; }
SECTIONS {
  . = 0x80000400;
  .text : { KEEP(*(.text.start)) *(.text*) } :all
  .data : { *(.rodata*) *(.data*) *(.sdata*) . = ALIGN(16); } :all
  .bss : { __bss_start = .; *(.sbss*) *(.bss*) *(COMMON) . = ALIGN(16) + 16; __bss_end = .; } :all
  __stack_top = 0x80018000;
  ASSERT(__bss_end + 0x4000 <= __stack_top, "the program leaves too little room for its stack")
  ASSERT(geometry_end - geometry_program + lambent_rsp_end - lambent_rsp_program <= 0x1000, "the RSP has only 4 KiB for code")
  /DISCARD/ : { *(.MIPS.abiflags) *(.reginfo) *(.note*) *(.eh_frame*) *(.comment) *(.pdr) }
}
