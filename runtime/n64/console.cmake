# Cross-compiles code for the Nintendo 64, and embeds it in the host's programs.
include_guard(GLOBAL)
find_program(MIPS_GCC mips-linux-gnu-gcc REQUIRED)
find_program(MIPS_OBJCOPY mips-linux-gnu-objcopy REQUIRED)

# Links `sources` (C, C++ or assembly) into a flat binary, which `target` gets as the function
# `std::span<const std::uint8_t> lambent::embedded::<name>()`. With PROGRAM, they run from RAM, after start.S and with
# the hardware layer and the shading library; otherwise they are position-independent boot code.
function(lambent_embed_n64 target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg PROGRAM "" "")
  set(runtime ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  set(machine -march=vr4300 -mfix4300 -mabi=o64 -G0 -mno-abicalls -fno-pic)
  set(flags ${machine} -O2 -ffreestanding -fno-stack-protector -fno-asynchronous-unwind-tables -fno-math-errno -ffinite-math-only
            -mno-check-zero-division -ffunction-sections -Wall -Wextra -Wshadow -Wno-missing-field-initializers
            -I${runtime} -I${runtime}/shading)
  if(CMAKE_COMPILE_WARNING_AS_ERROR)
    list(APPEND flags -Werror)
  endif()

  set(sources ${arg_UNPARSED_ARGUMENTS})
  set(layout -Wl,-Ttext=0,-e,0)
  set(sections -j .text)
  if(arg_PROGRAM)
    list(APPEND sources ${runtime}/system/start.S ${runtime}/system/geometry.S ${runtime}/system/hardware.cpp
         ${runtime}/shading/lambent_shade.c ${runtime}/shading/lambent_lighting.c
         ${runtime}/shading/lambent_shade_rsp.S)
    set(layout -T ${runtime}/system/link.ld -Wl,--gc-sections)
    list(APPEND sections -j .data)
  endif()

  set(objects)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file)
    set(language)
    if(file MATCHES "\\.cpp$")
      set(language -std=c++20 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
    elseif(file MATCHES "\\.c$")
      set(language -std=c99 -pedantic)
    endif()
    add_custom_command(
      OUTPUT ${folder}/${file}.o
      COMMAND ${MIPS_GCC} ${flags} ${language} -MD -MF ${folder}/${file}.d -c ${source} -o ${folder}/${file}.o
      DEPENDS ${source}
      DEPFILE ${folder}/${file}.d
      VERBATIM)
    list(APPEND objects ${folder}/${file}.o)
  endforeach()

  # Debian's libgcc is for a later processor, so nothing may be linked from it.
  add_custom_command(
    OUTPUT ${folder}/${name}.cpp
    BYPRODUCTS ${folder}/${name}.elf ${folder}/${name}.bin
    COMMAND ${MIPS_GCC} ${machine} -nostdlib -static -no-pie -Wl,-n,--build-id=none,--no-warn-rwx-segments ${layout}
            ${objects} -o ${folder}/${name}.elf
    COMMAND ${MIPS_OBJCOPY} -O binary ${sections} ${folder}/${name}.elf ${folder}/${name}.bin
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -P ${runtime}/embed.cmake
    DEPENDS ${objects} ${runtime}/system/link.ld ${runtime}/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name}.cpp)
  set_source_files_properties(${folder}/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
