// stand_in_console COMMAND: starts a windowed program as a Windows shell does, with no console and no
// streams, which Wine would give it. The console has code page 437. The exit status is the program's.

#include <windows.h>

int wmain(int /*argc*/, wchar_t** argv) {
  SetConsoleOutputCP(437);
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, argv[1], nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr, nullptr, &start,
                      &started))
    return 99;
  WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}
