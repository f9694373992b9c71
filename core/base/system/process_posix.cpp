#include <netinet/in.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "core/base/system.hpp"
#include "core/base/system/posix.hpp"

extern char** environ;

namespace waydown::system {
namespace {

std::atomic<int> caught_signal = 0;

void catch_signal(int number) {
  struct sigaction action {};
  action.sa_handler = [](int caught) { caught_signal = caught; };
  // Only a second Ctrl+C is impatience: a terminal that closes may send its signal twice.
  action.sa_flags = number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0;
  ::sigaction(number, &action, nullptr);
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Result<> start_program(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return fail({.kind = "usage", .cause = "no program to start"});
  std::vector<char*> pointers;
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  pid_t child = 0;
  if (const int code = ::posix_spawnp(&child, pointers[0], nullptr, nullptr, pointers.data(), environ)) {
    return fail({.kind = "io",
                 .cause = "cannot start: " + std::generic_category().message(code),
                 .file = arguments[0]});
  }
  std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  return {};
}

bool has_program(const std::string& name) {
  std::istringstream folders(environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (::access((Path(folder) / name).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::int64_t process_id() { return ::getpid(); }

void lower_thread_priority() {
#ifdef __linux__  // Elsewhere this call would lower the whole process.
  ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + 10);
#endif
}

bool stderr_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

void catch_interrupt() { catch_signal(SIGINT); }

void catch_stop_requests() {
  for (const int number : stop_signals) {
    struct sigaction before {};
    ::sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) catch_signal(number);  // as under nohup
  }
}

bool interrupted() { return caught_signal != 0; }

void obey_stop_request() {
  if (caught_signal == 0) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

void prepare_process() {
  // A write past `ulimit -f` becomes an error, not the program's end. The programs that we start would
  // inherit SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
}

void tell_user(const std::string& line) { std::fputs((line + "\n").c_str(), stderr); }

void hang_up_connections(int port) {
  std::error_code code;
  for (std::filesystem::directory_iterator open("/dev/fd", code); !code && open != decltype(open)();
       open.increment(code)) {
    const auto descriptor = static_cast<int>(std::strtol(open->path().filename().c_str(), nullptr, 10));
    sockaddr_in address{};
    socklen_t size = sizeof address;
    if (::getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
        address.sin_family == AF_INET && ntohs(address.sin_port) == port) {
      ::shutdown(descriptor, SHUT_RDWR);
    }
  }
}

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace waydown::system
