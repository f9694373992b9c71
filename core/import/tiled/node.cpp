#include "core/import/tiled/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

/// The parser lets a repeated attribute pass, and it would be unclear which one counts.
struct DuplicateAttributeFinder : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    names.clear();
    for (const pugi::xml_attribute attribute : node.attributes()) names.emplace_back(attribute.name());
    std::ranges::sort(names);
    const auto twice = std::ranges::adjacent_find(names);
    if (twice == names.end()) return true;
    name = *twice;
    offset = node.offset_debug();
    return false;
  }

  std::vector<std::string_view> names;
  std::string_view name;
  std::ptrdiff_t offset = 0;
};

}  // namespace

TiledFile::TiledFile(Path path, std::string text, Reading& reading) : path_(std::move(path)) {
  if (!trim(text).starts_with('<')) {
    json_ = value_or_throw(JsonSource::parse(std::move(text), to_utf8(path_), limits::max_import_bytes));
    return;
  }
  xml_text_ = std::move(text);
  reading.xml_parts.spend(std::ranges::count_if(xml_text_, [](char c) { return c == '<' || c == '='; }));
  const pugi::xml_parse_result parsed = xml_.load_buffer(xml_text_.data(), xml_text_.size(),
                                                         pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (!parsed) throw error_at(parsed.offset, "broken XML: " + lower_case(parsed.description()), "syntax");
  if (parsed.encoding == pugi::encoding_utf8) {
    for (std::string_view rest = xml_text_; !rest.empty();) {
      const std::size_t left = rest.size();
      if (rest[0] > 0 && rest[0] < 0x7F) {
        rest.remove_prefix(1);
      } else if (take_character(rest) == 0xFFFD && left - rest.size() == 1) {
        throw error_at(static_cast<std::ptrdiff_t>(xml_text_.size() - left),
                       "this character is not valid UTF-8; save the file as UTF-8", "syntax");
      }
    }
  }
  if (DuplicateAttributeFinder finder; !xml_.traverse(finder)) {
    throw error_at(finder.offset, fmt::format("duplicate attribute '{}'; keep one of the two", finder.name),
                   "syntax");
  }
}

TiledNode TiledFile::root() const {
  return json_ ? TiledNode(*this, root_of(*json_)) : TiledNode(*this, xml_.document_element());
}

Error TiledFile::error_at(std::ptrdiff_t offset, std::string cause, std::string kind) const {
  const std::string_view before = std::string_view(xml_text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
  return {.kind = std::move(kind),
          .cause = std::move(cause),
          .file = to_utf8(path_),
          .line = static_cast<int>(std::ranges::count(before, '\n')) + 1};
}

void TiledNode::refuse(std::string cause, std::string kind) const {
  if (json_) json_->refuse(std::move(cause), std::move(kind));
  throw file_->error_at(xml_.offset_debug(), fmt::format("<{}>: {}", xml_.name(), cause), std::move(kind));
}

Path TiledNode::resolve(std::string_view written) const { return resolve_path(file_->path(), written); }

std::optional<std::string> TiledNode::text(const char* name) const {
  if (json_) {
    const auto value = json_->find(name);
    if (!value) return std::nullopt;
    return value->kind() == JsonValue::Kind::boolean ? value->json() : value->string();
  }
  const pugi::xml_attribute attribute = xml_.attribute(name);
  return attribute.empty() ? std::nullopt : std::optional<std::string>(attribute.value());
}

std::optional<double> TiledNode::number(const char* name) const {
  const auto written = text(name);
  if (!written) return std::nullopt;
  const auto value = parse_number(*written);
  if (!value) refuse(fmt::format("{} is not a number: '{}'", name, written->substr(0, 40)));
  if (std::abs(*value) > UINT32_MAX) refuse(fmt::format("{} is too large", name), "limit");
  return value;
}

int TiledNode::integer(const char* name, int least, int most) const {
  const auto value = number(name);
  if (!value) refuse(fmt::format("{} is missing", name));
  if (*value > most) refuse(fmt::format("{} is more than the limit of {}", name, with_commas(most)), "limit");
  if (*value < least || *value != std::floor(*value)) {
    refuse(fmt::format("{} must be a whole number, at least {}", name, least));
  }
  return static_cast<int>(*value);
}

std::optional<bool> TiledNode::flag(const char* name) const {
  const auto written = text(name);
  return written ? std::optional(*written != "0" && lower_case(*written) != "false") : std::nullopt;
}

std::string TiledNode::object_class() const {
  const std::string name = text("class").value_or("");
  return name.empty() ? text("type").value_or("") : name;
}

std::optional<TiledNode> TiledNode::child(const char* name) const {
  if (!json_)
    return xml_.child(name).empty() ? std::nullopt : std::optional(TiledNode(*file_, xml_.child(name)));
  const auto value = json_->find(name);
  return value ? std::optional(TiledNode(*file_, *value)) : std::nullopt;
}

void TiledNode::for_each(const char* element, const char* list, const Visit& visit) const {
  if (const auto items = json_ ? json_->find(list) : std::nullopt) {
    for (const JsonValue item : items->items()) visit({*file_, item});
  }
  for (const pugi::xml_node node : xml_.children()) {
    if (node.type() != pugi::node_element) continue;
    if (element == nullptr || std::string_view(node.name()) == element) visit({*file_, node});
  }
}

}  // namespace waydown::import
