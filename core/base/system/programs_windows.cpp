#include <cerrno>
#include <sstream>

#include "core/base/system.hpp"
#include "core/base/system/win32.hpp"
#include "core/base/text.hpp"

namespace waydown::system {
namespace {

/// Unlike the system's own search, it leaves out the working folder, which may be anybody's project.
Path find_program(const std::string& name) {
  std::vector<Path> places;
  if (to_path(name).has_parent_path()) places.push_back(to_path(name));
  std::istringstream folders(places.empty() ? environment("PATH") : "");
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    if (!folder.empty()) places.push_back(to_path(folder) / to_path(name));
  }
  std::error_code ignored;
  for (const Path& place : places) {
    // Beside code.cmd lies `code`, a script for other systems.
    for (const char* ending : {".exe", ".com", ".cmd", ".bat", ""}) {
      Path program = Path(place) += ending;
      if (program.has_extension() && is_regular_file(program, ignored)) return program.make_preferred();
    }
  }
  return {};
}

/// In the form that the C runtime takes apart again.
std::string quoted_argument(const std::string& argument) {
  std::string text = "\"";
  std::size_t slashes = 0;
  for (const char c : argument) {
    if (c == '"') text.append(slashes + 1, '\\');
    slashes = c == '\\' ? slashes + 1 : 0;
    text += c;
  }
  return text.append(slashes, '\\') + '"';
}

}  // namespace

Result<> create_process(const std::vector<std::string>& arguments, DWORD flags, STARTUPINFOEXW& start,
                        PROCESS_INFORMATION& started) {
  if (arguments.empty()) return fail({.kind = "usage", .cause = "no program to start"});
  const auto refuse = [&](const std::string& why) {
    return fail({.kind = "io", .cause = "cannot start: " + why, .file = arguments[0]});
  };
  Path program = find_program(arguments[0]);
  if (program.empty()) return refuse(std::generic_category().message(ENOENT));
  std::string line = quoted_argument(narrow(program.native()));
  for (std::size_t i = 1; i < arguments.size(); ++i) line += " " + quoted_argument(arguments[i]);

  if (const std::string ending = lower_case(to_utf8(program.extension()));
      ending == ".cmd" || ending == ".bat") {
    // Only cmd.exe runs these. Within quotes it takes all but a few characters as text.
    for (const std::string& argument : arguments) {
      if (argument.find_first_of("\"%\r\n") != std::string::npos)
        return refuse("a batch file would not take " + json_string(argument) + " as plain text");
    }
    line = "cmd.exe /d /v:off /s /c \"" + line + '"';
    program = to_path(environment("SystemRoot")) / "System32" / "cmd.exe";
    flags |= CREATE_NO_WINDOW;
  }
  const bool passes_handles = start.lpAttributeList != nullptr;
  start.StartupInfo.cb = sizeof start;
  if (!::CreateProcessW(program.c_str(), widen(line).data(), nullptr, nullptr, passes_handles,
                        flags | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo,
                        &started)) {
    return refuse(last_error().message());
  }
  return {};
}

Result<> start_program(const std::vector<std::string>& arguments) {
  STARTUPINFOEXW start{};
  PROCESS_INFORMATION started{};
  return create_process(arguments, 0, start, started).map([&] {
    ::CloseHandle(started.hThread);
    ::CloseHandle(started.hProcess);
  });
}

bool has_program(const std::string& name) { return !find_program(name).empty(); }

}  // namespace waydown::system
