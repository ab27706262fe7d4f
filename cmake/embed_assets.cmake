# Run as a script. Writes OUTPUT, a source file that defines assets() as the files of each ROOTS entry: a file under
# its own name, or all that is in a folder under its path from there.
set(assembly "")
set(entries "")
set(number 0)
foreach(root ${ROOTS})
  if(IS_DIRECTORY ${root})
    file(GLOB_RECURSE paths RELATIVE ${root} ${root}/*)
  else()
    cmake_path(GET root FILENAME paths)
    cmake_path(GET root PARENT_PATH root)
  endif()
  foreach(path ${paths})
    math(EXPR number "${number} + 1")
    file(SIZE ${root}/${path} size)
    # The hash makes the source change whenever a file does.
    file(SHA256 ${root}/${path} hash)
    string(APPEND assembly "asm(R\"(.pushsection .rodata\nasset_${number}: .incbin \"${root}/${path}\"\n.popsection)\");"
                           "  // ${hash}\nextern \"C\" __attribute__((visibility(\"hidden\"))) const char asset_${number}[];\n")
    string(APPEND entries "      {\"${path}\", {asset_${number}, ${size}}},\n")
  endforeach()
endforeach()

file(WRITE ${OUTPUT} "#include \"api/pages/assets.hpp\"

${assembly}
std::span<const seckill::api::Asset> seckill::api::assets() {
  static const Asset all[] = {
${entries}  };
  return all;
}
")
