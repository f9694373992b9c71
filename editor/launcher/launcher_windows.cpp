// waydown.com. A Windows shell neither waits for a windowed program nor reads its exit status, so a failed
// `waydown check` would pass. It prefers NAME.com to NAME.exe, and this console program does wait.

#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

int main() {
  static std::array<wchar_t, 32768> program;
  const DWORD length = ::GetModuleFileNameW(nullptr, program.data(), program.size());
  std::wmemcpy(&program[length - 3], L"exe", 3);

  // The program ends if this one is killed, but those that it starts, such as a text editor, do not.
  HANDLE job = ::CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  ::SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  // Ctrl+C and a closing console reach the program too, which needs time to finish.
  ::SetConsoleCtrlHandler(
      [](DWORD) -> BOOL {
        ::Sleep(INFINITE);
        return TRUE;
      },
      TRUE);

  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = ::GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = ::GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = ::GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  if (!::CreateProcessW(program.data(), ::GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                        &start, &started)) {
    std::fputs("waydown: cannot start waydown.exe, which must be in the same folder as waydown.com\n",
               stderr);
    return 2;
  }
  ::AssignProcessToJobObject(job, started.hProcess);
  ::WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 2;
  ::GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}
