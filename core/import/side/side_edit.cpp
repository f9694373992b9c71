#include "core/import/side/side_edit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/base/text.hpp"
#include "core/import/reading.hpp"
#include "core/import/side/side_file.hpp"

namespace waydown::import {
namespace {

/// The fields of a JSON object or the items of an array, one level deep. Any other value is one item.
SourceFields parts_of(const std::string& json) {
  SourceFields parts;
  if (json.empty()) return parts;
  const JsonSource source = value_or_throw(JsonSource::parse(json));
  const JsonValue root = root_of(source);
  if (root.is_object()) {
    for (const auto& [name, value] : root.fields()) parts.push_back({name, value.json()});
  } else if (root.is_array()) {
    for (const JsonValue item : root.items()) parts.push_back({"", item.json()});
  } else if (!root.is_null()) {
    parts.push_back({"", root.json()});
  }
  return parts;
}

std::string with_edit(const std::string& json, std::span<const std::string> path, const SideEdit& edit) {
  if (path.empty() && !edit.append) return edit.json;
  SourceFields parts = parts_of(json);
  if (path.empty()) {
    std::erase_if(parts, [&](const SourceField& item) { return item.json == edit.json; });
    std::string list = "[";
    for (const SourceField& item : parts) list += item.json + ", ";
    return list + edit.json + "]";
  }
  // A rule that is only a type's name is short for an object with that `type`.
  if (json.starts_with('"')) parts[0].name = "type";
  auto part = std::ranges::find(parts, path[0], &SourceField::name);
  if (part == parts.end()) part = parts.insert(part, {path[0]});
  part->json = with_edit(part->json, path.subspan(1), edit);
  if (part->json.empty()) parts.erase(part);
  return parts.empty() ? "" : fields_json(parts);
}

std::string section_text(const SourceField& section) {
  const bool is_list = section.name == "accept" && section.json.starts_with('[');
  const bool is_table = (section.name == "objects" || section.name == "add") && section.json.starts_with('{');
  if (!is_list && !is_table) return section.json;
  std::string text = section.json.substr(0, 1);
  for (const SourceField& part : parts_of(section.json))
    text += fmt::format("{}\n    {}{}", text.size() > 1 ? "," : "",
                        is_list ? "" : json_string(part.name) + ": ", part.json);
  return text + "\n  " + section.json.back();
}

}  // namespace

Result<std::string> edited_side_file(const std::string& text, const SideEdits& edits) {
  try {
    std::string json =
        text.empty() ? fmt::format(R"({{"format": "{}", "version": {}}})", side_format, side_version) : text;
    for (const SideEdit& edit : edits) json = with_edit(json, edit.path, edit);
    std::string out = "{";
    for (const SourceField& section : parts_of(json))
      out += fmt::format("{}\n  {}: {}", out.size() > 1 ? "," : "", json_string(section.name),
                         section_text(section));
    return out + "\n}\n";
  } catch (Error& error) {
    return fail(std::move(error));
  }
}

Result<> edit_side_file(const Path& file, const SideEdits& edits) {
  std::error_code code;
  const Result<SideFile> before = std::filesystem::exists(file, code) ? load_side_file(file) : SideFile();
  if (!before) return fail(before.error());
  // Its comments are kept in a copy, as a rewrite drops them.
  if (before->json != nullptr && before->json->had_comments()) {
    if (Result<> kept = save_file(Path(file) += ".bak", before->text); !kept) return kept;
  }
  return edited_side_file(before->text, edits)
      .and_then([&](const std::string& text) { return parse_side_file(text, file); })
      .and_then([&](const SideFile& after) { return save_file(file, after.text); });
}

}  // namespace waydown::import
