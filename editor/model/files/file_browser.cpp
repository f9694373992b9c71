#include "editor/model/files/file_browser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/system.hpp"
#include "core/base/text.hpp"

namespace waydown::editor {

namespace fs = std::filesystem;

FileBrowser::FileBrowser(FileRequest request, const Path& folder) : request_(std::move(request)) {
  const Path& suggestion = request_.suggestion;
  name = to_utf8(suggestion.filename());
  std::error_code ignored;
  for (const Path& start :
       {suggestion.parent_path(), folder, fs::current_path(ignored), system::home_folder()}) {
    if (folder_.empty() && fs::is_directory(start, ignored)) enter(start);
  }
}

void FileBrowser::enter(const Path& folder) {
  std::error_code code;
  std::vector<Entry> entries;
  for (fs::directory_iterator item(folder, code); !code && item != fs::directory_iterator();
       item.increment(code)) {
    std::error_code ignored;
    Entry entry{to_utf8(item->path().filename()), item->is_directory(ignored)};
    const bool wanted = request_.purpose != FileRequest::Purpose::folder && has_wanted_ending(entry.name);
    if (entry.name.starts_with('.') || !(entry.is_folder || wanted)) continue;
    if (item->is_regular_file(ignored)) entry.size = item->file_size(ignored);
    entries.push_back(std::move(entry));
  }
  complaint_ = code ? fmt::format("Cannot open {}: {}.", to_utf8(folder), code.message()) : "";
  if (code) return;
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
  });
  entries_ = std::move(entries);
  folder_ = fs::absolute(folder, code).lexically_normal();
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
}

void FileBrowser::make_folder() {
  if (trim(name).empty()) {
    complaint_ = "Type the new folder's name first.";
    return;
  }
  std::error_code code;
  fs::create_directories(typed_path(), code);
  if (code) {
    complaint_ = fmt::format("Cannot make {}: {}.", to_utf8(typed_path()), code.message());
    return;
  }
  enter(typed_path());
  name = to_utf8(request_.suggestion.filename());
}

std::optional<Path> FileBrowser::accept() {
  using Purpose = FileRequest::Purpose;
  Path path = typed_path();
  std::error_code ignored;
  if (request_.purpose == Purpose::folder) {
    if (!fs::exists(path, ignored) || fs::is_directory(path, ignored)) return path;
    complaint_ = fmt::format("{} is a file, not a folder.", to_utf8(path));
  } else if (trim(name).empty()) {
    complaint_ = "Pick a file or type its name.";
  } else if (fs::is_directory(path, ignored)) {
    enter(path);
    name = to_utf8(request_.suggestion.filename());
  } else if (request_.purpose == Purpose::open) {
    if (fs::exists(path, ignored)) return path;
    complaint_ = fmt::format("There is no file {}.", to_utf8(path));
  } else if (fs::is_directory(path.parent_path(), ignored)) {
    const std::string typed = to_utf8(path.filename());
    // "a.json" is a whole name for a ".level.json", since a file's kind does not come from its name.
    const bool whole =
        has_wanted_ending(typed) || path.extension() == Path("a" + request_.endings[0]).extension();
    return whole ? path : path += request_.endings[0];
  } else {
    complaint_ = fmt::format("There is no folder {}.", to_utf8(path.parent_path()));
  }
  return std::nullopt;
}

Path FileBrowser::typed_path() const {
  const std::string_view typed = trim(name);
  if (typed.empty()) return folder_;
  if (typed == "~") return system::home_folder();
  if (typed.starts_with("~/")) return system::home_folder() / to_path(typed.substr(2));
  return (folder_ / to_path(typed)).lexically_normal();
}

bool FileBrowser::has_wanted_ending(const std::string& file_name) const {
  const std::string lower = lower_case(file_name);
  return request_.endings.empty() ||
         std::any_of(request_.endings.begin(), request_.endings.end(),
                     [&](const std::string& ending) { return lower.ends_with(ending); });
}

}  // namespace waydown::editor
