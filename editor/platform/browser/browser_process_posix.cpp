#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

#include "core/base/system.hpp"
#include "editor/platform/browser/browser_process.hpp"

extern char** environ;

namespace waydown::ui {
namespace {

class PosixBrowser final : public BrowserProcess {
 public:
  PosixBrowser(pid_t child, int socket) : child_(child), socket_(socket) {}
  PosixBrowser(const PosixBrowser&) = delete;
  PosixBrowser& operator=(const PosixBrowser&) = delete;

  ~PosixBrowser() override {
    ::close(socket_);
    for (int i = 0; i < 100 && !has_exited(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    // The child is not reaped yet, so its number still names our group and no other.
    ::kill(-child_, SIGKILL);
    ::waitpid(child_, nullptr, 0);
  }

  std::string read() override {
    std::array<char, 65536> block{};
    ssize_t count = 0;
    do {
      count = ::read(socket_, block.data(), block.size());
    } while (count < 0 && errno == EINTR);
    return {block.data(), count < 0 ? 0 : static_cast<std::size_t>(count)};
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EINTR) return;
      if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }

  void hang_up() override { ::shutdown(socket_, SHUT_RDWR); }

 private:
  bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, static_cast<id_t>(child_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }

  pid_t child_;
  int socket_;
};

// Above the two descriptors that the browser is given, and closed in any other child.
int moved_aside(int descriptor) {
  const int moved = ::fcntl(descriptor, F_DUPFD_CLOEXEC, 5);
  ::close(descriptor);
  return moved;
}

}  // namespace

std::string find_browser() {
  for (const char* name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
                           "microsoft-edge", "microsoft-edge-stable"}) {
    if (system::has_program(name)) return name;
  }
  for (const std::string name : {"Chromium", "Google Chrome", "Microsoft Edge"}) {
    std::string program = "/Applications/" + name + ".app/Contents/MacOS/" + name;
    if (::access(program.c_str(), X_OK) == 0) return program;
  }
  return {};
}

Result<std::unique_ptr<BrowserProcess>> start_browser(std::vector<std::string> arguments,
                                                      const std::string& log) {
  const auto refused = [&](int code) {
    return fail({.kind = "io",
                 .cause = "cannot start: " + std::generic_category().message(code),
                 .file = arguments.front()});
  };
  // Chromium refuses to run as root with its sandbox.
  if (::geteuid() == 0) arguments.insert(arguments.begin() + 1, "--no-sandbox");
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  // A socket, unlike a pipe, can be written without SIGPIPE and shut while a thread reads it.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return refused(errno);
  const int ours = moved_aside(ends[0]);
  const int theirs = moved_aside(ends[1]);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, theirs, 3);
  ::posix_spawn_file_actions_adddup2(&actions, theirs, 4);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int code = ::posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(theirs);
  if (code == 0) return std::make_unique<PosixBrowser>(child, ours);
  ::close(ours);
  return refused(code);
}

bool has_desktop() {
#ifdef __APPLE__
  return true;
#else
  return !system::environment("DISPLAY").empty() || !system::environment("WAYLAND_DISPLAY").empty();
#endif
}

}  // namespace waydown::ui
