#include "core/teaching/web/page.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/teaching/base64.hpp"
#include "core/teaching/web/compiled_json.hpp"

namespace waydown::teaching {
namespace {

std::string page_part(std::string_view name) {
  return read_file(builtin_path(fmt::format("core/teaching/page/{}", name))).value();
}

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char byte : text) safe += byte == '<' ? "&lt;" : byte == '&' ? "&amp;" : std::string(1, byte);
  return safe;
}

/// Only a `<` can end a script element or begin a comment in it, and JSON has one only inside a string.
std::string script_json(std::string_view json) {
  std::string safe;
  for (const char& byte : json)
    safe += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
  return safe;
}

}  // namespace

std::string page_html(const Course& course, std::string_view art_json, bool dark) {
  std::vector<std::string> levels;
  for (const CourseLevel& each : course.levels) levels.push_back(compiled_json(each.level, each.title));
  // The page goes to strangers, who need not learn the designer's folders.
  const std::string source = to_utf8(is_builtin(course.file) ? course.file : course.file.filename());
  const std::string published =
      fmt::format(R"({{"title":{},"source":{},"dark":{},"levels":{},"art":{}}})", json_string(course.title),
                  json_string(source), dark, json_array(levels), art_json);
  std::string script;
  for (const char* name :
       {"rules.js", "level.js", "game.js", "recording.js", "view.js", "controls.js", "page.js"})
    script += page_part(name) + '\n';
  return fmt::format(fmt::runtime(page_part("page.html")), fmt::arg("title", html_text(course.title)),
                     fmt::arg("icon", png_data_url(read_file(builtin_path("assets/icon.png")).value())),
                     fmt::arg("style", page_part("page.css")), fmt::arg("published", script_json(published)),
                     fmt::arg("script", script));
}

std::string png_data_url(std::string_view png) { return "data:image/png;base64," + to_base64(png); }

}  // namespace waydown::teaching
