#include "editor/model/debug/source_code.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/encoding.hpp"
#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/trace/site.hpp"

namespace waydown::editor {
namespace {

struct KnownEditor {
  std::string_view program;
  std::string_view arguments;
  bool in_terminal = false;
};

constexpr std::array<KnownEditor, 18> known_editors{{{"code", "--goto {file}:{line}"},
                                                     {"codium", "--goto {file}:{line}"},
                                                     {"zed", "{file}:{line}"},
                                                     {"subl", "{file}:{line}"},
                                                     {"clion", "--line {line} {file}"},
                                                     {"kate", "--line {line} {file}"},
                                                     {"gedit", "+{line} {file}"},
                                                     {"geany", "+{line} {file}"},
                                                     {"gvim", "+{line} {file}"},
                                                     {"emacs", "+{line} {file}"},
                                                     {"notepad++", "-n{line} {file}"},
                                                     {"notepad", "{file}"},
                                                     {"nvim", "+{line} {file}", true},
                                                     {"vim", "+{line} {file}", true},
                                                     {"hx", "{file}:{line}", true},
                                                     {"micro", "+{line} {file}", true},
                                                     {"nano", "+{line} {file}", true},
                                                     {"vi", "+{line} {file}", true}}};

std::string command_for_editor(const std::string& start, const KnownEditor& editor) {
  const std::string terminal = "x-terminal-emulator";
  if (editor.in_terminal && !system::has_program(terminal)) return {};
  return (editor.in_terminal ? terminal + " -e " : "") + start + " " + std::string(editor.arguments);
}

/// The path part of a URL, without its escapes; or a path, with forward slashes.
std::string path_in_site(std::string_view file) {
  const std::size_t scheme = file.find("://");
  const bool is_url = scheme != std::string_view::npos;
  if (is_url) file.remove_prefix(std::min(file.size(), file.find('/', scheme + 3)));
  std::string path;
  for (std::size_t i = 0; i < file.size(); ++i) {
    unsigned byte = 0;
    const char* digits = file.data() + i + 1;
    if (is_url && file[i] == '%' && i + 2 < file.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      path += static_cast<char>(byte);
      i += 2;
    } else {
      path += file[i] == '\\' ? '/' : file[i];
    }
  }
  return path;
}

std::optional<Path> locate_source(std::string_view path, const Path& folder) {
  constexpr std::size_t longest_path = 4096;
  if (path.size() > longest_path || path.find('\0') != std::string_view::npos) return std::nullopt;
  std::error_code ignored;
  while (!path.empty()) {
    for (const Path& candidate : {folder / to_path(path), to_path(path)}) {
      if (is_regular_file(candidate, ignored)) return absolute(candidate, ignored).lexically_normal();
    }
    const std::size_t slash = path.find('/');
    path.remove_prefix(slash == std::string_view::npos ? path.size() : slash + 1);
  }
  return std::nullopt;
}

constexpr std::size_t longest_shown_line = 240;  // minified code is one line

/// The first line of `line`, fit to be shown.
std::string shown_source_line(std::string_view line) {
  std::string shown;
  while (!line.empty() && line.front() != '\n' && shown.size() < longest_shown_line) {
    const char32_t character = take_character(line);
    if (character == '\t') shown += "  ";
    if (character != '\t' && character != '\r') append_character(shown, character);
  }
  return shown;
}

void remove_shared_indent(std::vector<std::string>& lines) {
  std::size_t indent = std::string::npos;
  for (const std::string& line : lines) indent = std::min(indent, line.find_first_not_of(' '));
  for (std::string& line : lines) line.erase(0, indent);
}

}  // namespace

const SourceFiles::File* SourceFiles::file_named(std::string_view name) {
  if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
  const File*& found = by_name_[std::string(name)];
  const auto path = locate_source(path_in_site(name), folder_);
  if (!path) return nullptr;
  const auto [entry, is_new] = by_path_.try_emplace(*path);
  File& file = entry->second;
  if (is_new) {
    file.path = *path;
    if (Result<std::string> bytes = read_file(*path, std::size_t{32} << 20))
      file.text = decode_text(std::move(*bytes));
    for (std::size_t at = 0; at < file.text.size();
         at = std::min(file.text.find('\n', at), file.text.size()) + 1) {
      file.line_starts.push_back(at);
    }
  }
  return found = &file;
}

std::optional<Excerpt> SourceFiles::excerpt(std::string_view site) {
  constexpr int context = 2;
  const trace::Site parsed = trace::parse_site(site);
  // The start of a minified line is other code than the site's.
  if (parsed.line == 0 || std::cmp_greater(parsed.column, longest_shown_line)) return std::nullopt;
  const File* file = file_named(parsed.file);
  if (file == nullptr || parsed.line > std::ssize(file->line_starts)) return std::nullopt;

  Excerpt excerpt{.file = file->path, .line = parsed.line, .first_line = std::max(1, parsed.line - context)};
  const auto last = std::min(file->line_starts.size(), static_cast<std::size_t>(parsed.line) + context);
  for (auto i = static_cast<std::size_t>(excerpt.first_line) - 1; i < last; ++i) {
    excerpt.lines.push_back(shown_source_line(std::string_view(file->text).substr(file->line_starts[i])));
  }
  remove_shared_indent(excerpt.lines);
  return excerpt;
}

std::vector<std::string> editor_arguments(std::string_view command, const Excerpt& excerpt) {
  constexpr std::string_view file_mark = "{file}";
  constexpr std::string_view line_mark = "{line}";
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::string_view rest = command; !rest.empty();) {
    const char next = rest.front();
    const bool is_mark = rest.starts_with(file_mark) || rest.starts_with(line_mark);
    if (is_mark) {
      words.back() += rest.starts_with(file_mark) ? to_utf8(excerpt.file) : std::to_string(excerpt.line);
    } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
      quote = quote == 0 ? next : '\0';
    } else if (next == ' ' && quote == 0) {
      words.emplace_back();
    } else {
      words.back() += next;
    }
    rest.remove_prefix(is_mark ? file_mark.size() : 1);
  }
  std::erase(words, "");
  if (!words.empty() && command.find(file_mark) == std::string_view::npos)
    words.push_back(to_utf8(excerpt.file));
  return words;
}

std::string default_editor_command() {
  for (const char* variable : {"VISUAL", "EDITOR"}) {
    std::string chosen = system::environment(variable);
    const std::string program = to_utf8(to_path(chosen.substr(0, chosen.find(' '))).stem());
    const auto* known = std::ranges::find(known_editors, program, &KnownEditor::program);
    if (known != known_editors.end()) chosen = command_for_editor(chosen, *known);
    if (!chosen.empty()) return chosen;
  }
  for (const KnownEditor& editor : known_editors) {
    const std::string program(editor.program);
    if (system::has_program(program)) return command_for_editor(program, editor);
  }
  return {};
}

}  // namespace waydown::editor
