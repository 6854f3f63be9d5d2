# Writes OUTPUT, which defines the functions of library_files.h for the FILES in FOLDER.
set(entries "")
set(headers "")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} text)
  string(APPEND entries "{\"${name}\", R\"lambent(${text})lambent\"},\n")
  if(name MATCHES "^formats/|(asset|lights|lambent_shade)\\.h$")
    string(APPEND headers "${text}")
  endif()
endforeach()
string(SHA1 hash "${headers}")
string(SUBSTRING ${hash} 0 7 hash)
file(WRITE ${OUTPUT} "#include \"n64_export/library_files.h\"
namespace lambent::n64 {
std::span<const LibraryFile> library_files() {
    static const LibraryFile files[] = {${entries}};
    return files;
}
std::uint32_t library_format() { return 0x${hash}; }
}
")
