#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "core/base/system.hpp"

extern char** environ;

namespace waydown::system {
namespace {

std::atomic<int> caught_signal = 0;
constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGHUP};

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return last_error();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

std::error_code write_in_place(const Path& file, std::string_view bytes) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  const std::error_code code = write_all(descriptor, bytes);
  ::close(descriptor);
  return code;
}

// The rename itself is durable only once the folder is flushed. Some file systems cannot do that.
void flush_folder(const Path& folder) {
  const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

/// Holds back requests to stop, which would leave a temporary file behind.
class StopRequestsWait {
 public:
  StopRequestsWait() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : stop_signals) sigaddset(&held, number);
    ::pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~StopRequestsWait() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  StopRequestsWait(const StopRequestsWait&) = delete;
  StopRequestsWait& operator=(const StopRequestsWait&) = delete;

 private:
  sigset_t before_{};
};

void catch_signal(int number) {
  struct sigaction action {};
  action.sa_handler = [](int caught) { caught_signal = caught; };
  // Only a second Ctrl+C is impatience: a terminal that closes may send its signal twice.
  action.sa_flags = number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0;
  ::sigaction(number, &action, nullptr);
}

Path xdg_folder(const char* variable, const char* below_home) {
  const Path folder = environment(variable);
  return folder.is_absolute() ? folder : home_folder() / below_home;
}

}  // namespace

std::error_code replace_file(const Path& file, std::string_view bytes,
                             const std::function<void(SaveStage)>& on_stage) {
  struct stat old {};
  const bool exists = ::stat(file.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_in_place(file, bytes);
  // A rename would get past a file's write protection.
  if (exists && ::access(file.c_str(), W_OK) != 0) return last_error();

  const StopRequestsWait until_done;
  static std::atomic<unsigned> serial = 0;
  Path temporary;
  int descriptor = -1;
  do {
    temporary = file.parent_path() /
                (".waydown-" + std::to_string(process_id()) + "-" + std::to_string(serial++) + ".tmp");
    descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor < 0 && errno == EEXIST);
  if (descriptor < 0) return last_error();
  if (exists) {
    // Only root may give a file away, and some file systems have no modes; neither should stop a save.
    [[maybe_unused]] const int ignored = ::fchown(descriptor, old.st_uid, old.st_gid);
    ::fchmod(descriptor, old.st_mode & 07777);
  }
  on_stage(SaveStage::created);

  std::error_code code = write_all(descriptor, bytes);
  if (!code) on_stage(SaveStage::written);
  if (!code && ::fsync(descriptor) != 0) code = last_error();
  if (::close(descriptor) != 0 && !code) code = last_error();
  if (!code) on_stage(SaveStage::flushed);
  if (!code && ::rename(temporary.c_str(), file.c_str()) != 0) code = last_error();
  if (code) {
    ::unlink(temporary.c_str());
    return code;
  }
  on_stage(SaveStage::renamed);
  flush_folder(file.parent_path());
  return {};
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Path home_folder() {
  const Path home = environment("HOME");
  return home.empty() ? Path(".") : home;
}

Path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config") / "waydown"; }

Path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state") / "waydown"; }

void make_private_folder(const Path& folder) {
  Path so_far;
  for (const Path& part : folder) ::mkdir((so_far /= part).c_str(), 0700);
}

std::vector<Path> font_folders() {
  return {xdg_folder("XDG_DATA_HOME", ".local/share") / "fonts", "/usr/local/share/fonts",
          "/usr/share/fonts"};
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

std::shared_ptr<void> try_lock(const Path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  const std::shared_ptr<int> lock(new int(descriptor), [](const int* held) {
    ::close(*held);
    delete held;
  });
  return ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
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

// Not SIG_IGN, which the programs that we start would inherit.
void survive_file_size_limit() {
  std::signal(SIGXFSZ, [](int) {});
}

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
