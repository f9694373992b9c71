# Run with cmake -P. Writes OUT, the table behind core/base/builtin.hpp, from FILES (in GENERATED or ROOT).
set(entries "")
foreach(name IN LISTS FILES)
  set(path ${GENERATED}/${name})
  if(NOT EXISTS ${path})
    set(path ${ROOT}/${name})
  endif()
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUT} "#include \"core/base/builtin.hpp\"
std::span<const waydown::BuiltinFile> waydown::builtin_files() {
  static constexpr BuiltinFile files[] = {
${entries}  };
  return files;
}
")
