// clang-format off
#include <winsock2.h>  // before windows.h
// clang-format on
#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <atomic>
#include <cstdio>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"

namespace waydown::system {
namespace {

std::atomic<bool> catches_every_request = false;
std::atomic<bool> stop_requested = false;
bool has_error_stream = true;

BOOL WINAPI note_stop_request(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return !stop_requested.exchange(true);
  if (!catches_every_request) return FALSE;
  // The console is closing. The process ends when this returns, or after five seconds.
  stop_requested = true;
  ::Sleep(INFINITE);
  return TRUE;
}

bool is_connected(DWORD stream) { return ::GetFileType(::GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

// A windowed program has no console, so it joins that of whoever started it. A stream that was redirected to
// a file or pipe stays so.
void prepare_process() {
  const bool input = is_connected(STD_INPUT_HANDLE);
  const bool output = is_connected(STD_OUTPUT_HANDLE);
  const bool errors = is_connected(STD_ERROR_HANDLE);
  const bool console = ::AttachConsole(ATTACH_PARENT_PROCESS);
  has_error_stream = errors || console;
  // fmt throws at a stream that leads nowhere. Wine's freopen() refuses one, so its descriptor is set
  // directly.
  if (!input) stdin->_file = ::_open(console ? "CONIN$" : "NUL", _O_RDWR);
  if (!output) stdout->_file = ::_open(console ? "CONOUT$" : "NUL", _O_RDWR);
  if (!errors) stderr->_file = ::_open(console ? "CONOUT$" : "NUL", _O_RDWR);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // The same bytes as on other systems. To a console, fmt writes UTF-16 whatever its code page.
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
}

void tell_user(const std::string& line) {
  if (has_error_stream) return fmt::print(stderr, "{}\n", line);
  ::MessageBoxW(nullptr, widen(line).c_str(), L"Waydown", MB_ICONERROR);
}

// Those who ask go on to write escape sequences.
bool stderr_is_terminal() {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(stderr), &mode) &&
         ::SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::string environment(const char* name) {
  const wchar_t* value = ::_wgetenv(widen(name).c_str());
  return value != nullptr ? narrow(value) : "";
}

std::int64_t process_id() { return ::GetCurrentProcessId(); }

void lower_thread_priority() { ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

void catch_interrupt() {
  [[maybe_unused]] static const bool once = ::SetConsoleCtrlHandler(note_stop_request, TRUE);
}

void catch_stop_requests() {
  catches_every_request = true;
  catch_interrupt();
}

bool interrupted() { return stop_requested; }

void obey_stop_request() {
  if (stop_requested) ::ExitProcess(STATUS_CONTROL_C_EXIT);
}

// Windows has no list of a process's sockets, but their handles are small multiples of 4.
void hang_up_connections(int port) {
  for (SOCKET socket = 4; socket < 0x10000; socket += 4) {
    sockaddr_in address{};
    int size = sizeof address;
    if (::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
        address.sin_family == AF_INET && ntohs(address.sin_port) == port) {
      ::shutdown(socket, SD_BOTH);
    }
  }
}

std::uint64_t physical_memory() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  ::GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

}  // namespace waydown::system
