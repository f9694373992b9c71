// Writes its other arguments, a line each, to the file that the first names.

#include <windows.h>

#include <array>
#include <cstdio>

int wmain(int argc, wchar_t** argv) {
  std::FILE* file = _wfopen(argv[1], L"wb");
  for (int i = 2; i < argc; ++i) {
    std::array<char, 1024> word{};
    WideCharToMultiByte(CP_UTF8, 0, argv[i], -1, word.data(), word.size(), nullptr, nullptr);
    std::fprintf(file, "%s\n", word.data());
  }
  return std::fclose(file);
}
