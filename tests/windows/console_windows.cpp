// stand_in_console FILE COMMAND: runs the command in a new console with code page 437, as a shell would. It
// writes the exit status and then what the console shows to FILE, in UTF-16.

#include <windows.h>

#include <cstdio>
#include <string>

int wmain(int /*argc*/, wchar_t** argv) {
  FreeConsole();
  for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE})
    SetStdHandle(stream, nullptr);
  AllocConsole();
  SetConsoleOutputCP(437);
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, argv[2], nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started))
    return 1;
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(started.hProcess, &status);

  std::wstring shown(2000, L' ');
  DWORD count = 0;
  ReadConsoleOutputCharacterW(GetStdHandle(STD_OUTPUT_HANDLE), shown.data(), shown.size(), {0, 0}, &count);
  shown = std::to_wstring(status) + L"\n" + shown;
  std::FILE* file = _wfopen(argv[1], L"wb");
  std::fwrite(shown.data(), sizeof(wchar_t), shown.size(), file);
  return std::fclose(file);
}
