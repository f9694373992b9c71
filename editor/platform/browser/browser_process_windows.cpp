#include <fmt/format.h>

#include <array>
#include <mutex>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"
#include "editor/platform/browser/browser_process.hpp"

namespace waydown::ui {
namespace {

using system::Handle;

struct Pipe {
  Handle reading;
  Handle writing;

  Pipe() {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    if (!::CreatePipe(&from, &to, nullptr, 1U << 20)) throw std::system_error(system::last_error());
    reading.reset(from);
    writing.reset(to);
  }
};

class WindowsBrowser final : public BrowserProcess {
 public:
  WindowsBrowser(Handle job, Handle process, Handle commands, Handle answers)
      : job_(std::move(job)),
        process_(std::move(process)),
        commands_(std::move(commands)),
        answers_(std::move(answers)) {}
  WindowsBrowser(const WindowsBrowser&) = delete;
  WindowsBrowser& operator=(const WindowsBrowser&) = delete;
  ~WindowsBrowser() override { end(); }

  std::string read() override {
    std::array<char, 65536> block{};
    DWORD count = 0;
    while (count == 0 && ::ReadFile(answers_.get(), block.data(), block.size(), &count, nullptr)) {
    }
    return {block.data(), count};
  }

  void write(std::string_view bytes) override {
    const std::lock_guard lock(writing_);
    DWORD count = 0;
    if (commands_)
      ::WriteFile(commands_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
  }

  void hang_up() override { end(); }

 private:
  // A pipe cannot be closed under a thread that waits on it. The browser's end is what frees that thread.
  void end() {
    if (const std::unique_lock lock(writing_, std::try_to_lock); lock) commands_.reset();
    ::WaitForSingleObject(process_.get(), 2000);
    ::TerminateJobObject(job_.get(), 1);
    ::WaitForSingleObject(process_.get(), 2000);
  }

  Handle job_;
  Handle process_;
  std::mutex writing_;
  Handle commands_;
  Handle answers_;
};

/// Whatever is in it ends with this process, however that ends.
Handle make_job() {
  Handle job(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

}  // namespace

// Edge comes last, as every Windows has it: whoever installed another prefers that.
std::string find_browser() {
  for (const char* program : {"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
                              "Microsoft/Edge/Application/msedge.exe"}) {
    for (const char* variable : {"LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"}) {
      const Path place = to_path(system::environment(variable)) / program;
      if (std::error_code ignored; place.is_absolute() && is_regular_file(place, ignored))
        return to_utf8(place);
    }
  }
  for (const char* name : {"chrome", "msedge"}) {
    if (system::has_program(name)) return name;
  }
  return {};
}

Result<std::unique_ptr<BrowserProcess>> start_browser(std::vector<std::string> arguments,
                                                      const std::string& log) {
  Pipe commands;
  Pipe answers;
  const Handle output = system::open_handle(
      to_path(log), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, CREATE_ALWAYS);
  if (!output)
    return fail({.kind = "io", .cause = "cannot write: " + system::last_error().message(), .file = log});
  arguments.insert(arguments.begin() + 1,
                   fmt::format("--remote-debugging-io-pipes={},{}", HandleToULong(commands.reading.get()),
                               HandleToULong(answers.writing.get())));

  // The browser gets these and no other handle of ours.
  std::array<HANDLE, 3> passed{commands.reading.get(), answers.writing.get(), output.get()};
  for (HANDLE handle : passed) ::SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW start{
      .StartupInfo = {.dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output.get(), .hStdError = output.get()},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  ::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  ::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, passed.data(),
                              sizeof passed, nullptr, nullptr);
  PROCESS_INFORMATION started{};
  const Result<> created =
      system::create_process(arguments, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, start, started);
  ::DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!created) return fail(created.error());

  Handle job = make_job();
  ::AssignProcessToJobObject(job.get(), started.hProcess);
  ::ResumeThread(Handle(started.hThread).get());
  return std::make_unique<WindowsBrowser>(std::move(job), Handle(started.hProcess),
                                          std::move(commands.writing), std::move(answers.reading));
}

bool has_desktop() { return true; }

}  // namespace waydown::ui
