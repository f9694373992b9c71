# Run with cmake -P. Writes OUT, the table behind core/base/builtin.hpp, from FILES (relative to ROOT).
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} hex HEX)
  file(SIZE ${ROOT}/${name} size)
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
