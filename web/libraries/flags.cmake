# All WebAssembly code must agree on these. Clang 21 refuses the way that fmt 9 checks formats as it compiles.
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)
add_compile_definitions(FMT_CONSTEVAL=)
