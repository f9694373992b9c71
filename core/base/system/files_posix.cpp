#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "core/base/system.hpp"
#include "core/base/system/posix.hpp"

namespace waydown {

Path to_path(std::string_view utf8) { return {utf8}; }

std::string to_utf8(const Path& path) { return path.native(); }

}  // namespace waydown

namespace waydown::system {
namespace {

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
  Path temporary;
  int descriptor = -1;
  do {
    temporary = temporary_beside(file);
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

std::optional<std::filesystem::file_time_type> time_written(const Path& file) {
  std::error_code code;
  const auto time = std::filesystem::last_write_time(file, code);
  return code ? std::nullopt : std::optional(time);
}

Path true_path(const Path& path) {
  std::error_code failed;
  const Path real = std::filesystem::weakly_canonical(path, failed);
  return failed ? path : real;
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

std::shared_ptr<void> try_lock(const Path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  const std::shared_ptr<int> lock(new int(descriptor), [](const int* held) {
    ::close(*held);
    delete held;
  });
  return ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
}

}  // namespace waydown::system
