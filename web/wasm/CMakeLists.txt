# lambent.wasm is the command line and the studio's calls. Both the site and the npm package hold this one file.
# Linking at -O1 leaves Binaryen out, which would take a minute and gain little after LLVM's own optimiser.
set(module_options -O1 -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sASSERTIONS=0)
file(GLOB archives ${LAMBENT_LIBRARIES}/lib/*.a)
list(FILTER archives EXCLUDE REGEX gambatte)

add_executable(lambent_wasm calls.cpp pictures.cpp plan.cpp sleep.cpp ${PROJECT_SOURCE_DIR}/src/cli/main.cpp)
target_link_libraries(lambent_wasm PRIVATE lambent_cli ${archives} -lnodefs.js -lworkerfs.js)
target_link_options(lambent_wasm PRIVATE ${module_options} -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sINVOKE_RUN=0
                    -sEXPORTED_RUNTIME_METHODS=ENV,FS,callMain,stringToNewUTF8,UTF8ToString)
set_target_properties(lambent_wasm PROPERTIES OUTPUT_NAME lambent)

# Gambatte is under the GPL, so it is a program of its own, which holds nothing of the compiler.
add_executable(gambatte_wasm gambatte.cpp)
target_link_libraries(gambatte_wasm PRIVATE ${LAMBENT_LIBRARIES}/lib/libgambatte.a)
target_compile_definitions(gambatte_wasm PRIVATE __LIBRETRO__ HAVE_STDINT_H)
target_link_options(gambatte_wasm PRIVATE ${module_options} --no-entry -sENVIRONMENT=web -sFILESYSTEM=0
                    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU16)
set_target_properties(gambatte_wasm PROPERTIES OUTPUT_NAME gambatte)
