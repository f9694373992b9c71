// stand_in_console FILE COMMAND [TEXT]: runs the command in a new console with code page 437, as a shell
// would, and presses Ctrl+C once the console shows TEXT. It writes the exit status and what the console shows
// to FILE, in UTF-16.

#include <windows.h>

#include <cstdio>
#include <string>

namespace {

std::wstring shown() {
  std::wstring text(2000, L' ');
  DWORD count = 0;
  ReadConsoleOutputCharacterW(GetStdHandle(STD_OUTPUT_HANDLE), text.data(), text.size(), {0, 0}, &count);
  return text;
}

}  // namespace

int wmain(int argc, wchar_t** argv) {
  FreeConsole();
  for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE})
    SetStdHandle(stream, nullptr);
  AllocConsole();
  SetConsoleOutputCP(437);
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, argv[2], nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started))
    return 1;
  for (bool to_press = argc > 3; WaitForSingleObject(started.hProcess, 50) == WAIT_TIMEOUT;) {
    if (to_press && shown().find(argv[3]) != std::wstring::npos)
      to_press = !GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  }
  DWORD status = 0;
  GetExitCodeProcess(started.hProcess, &status);

  const std::wstring report = std::to_wstring(status) + L"\n" + shown();
  std::FILE* file = _wfopen(argv[1], L"wb");
  std::fwrite(report.data(), sizeof(wchar_t), report.size(), file);
  return std::fclose(file);
}
