#include "editor/model/settings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::editor {

Result<Settings> Settings::load(const Path& file) {
  Settings settings;
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return settings;
  const auto read = [&](JsonValue root) {
    root.check_format("waydown-settings", 1);
    for (const JsonValue path : root.at("recent").items()) settings.recent_.push_back(to_path(path.string()));
    for (const JsonField& field : root.at("values").fields()) {
      if (field.value.kind() == JsonValue::Kind::boolean) {
        settings.values_[field.name] = field.value.boolean();
      } else if (field.value.kind() == JsonValue::Kind::number) {
        settings.values_[field.name] = static_cast<float>(field.value.number());
      } else if (!field.value.is_null()) {
        settings.values_[field.name] = field.value.string();
      }
    }
  };
  return JsonSource::load(file)
      .and_then([&](const JsonSource& source) { return source.read(read); })
      .map([&] { return settings; });
}

Result<> Settings::save(const Path& file) const {
  std::string text;
  JsonWriter root(text, JsonWriter::Layout::file);
  root.text("format", "waydown-settings");
  root.number("version", 1);
  root.list("recent", recent_,
            [](std::string& out, const Path& path) { append_json_string(out, to_utf8(path)); });
  JsonWriter values(root.key("values"));
  for (const auto& [key, value] : values_) {
    if (const auto* words = std::get_if<std::string>(&value)) values.text(key, *words);
    if (const auto* flag = std::get_if<bool>(&value)) values.flag(key, *flag);
    const auto* number = std::get_if<float>(&value);
    if (number != nullptr && std::isfinite(*number)) values.json(key, fmt::to_string(*number));
  }
  values.close();
  root.close();
  system::make_private_folder(file.parent_path());
  return save_file(file, text);
}

template <class T>
T& Settings::value(std::string_view key, T fallback) {
  auto entry = values_.find(key);
  if (entry == values_.end()) entry = values_.emplace(key, fallback).first;
  if (!std::holds_alternative<T>(entry->second)) entry->second = std::move(fallback);
  return std::get<T>(entry->second);
}

float& Settings::number(std::string_view key, float fallback) { return value(key, fallback); }
bool& Settings::flag(std::string_view key, bool fallback) { return value(key, fallback); }
std::string& Settings::text(std::string_view key, std::string_view fallback) {
  return value(key, std::string(fallback));
}

void Settings::add_recent_file(const Path& file) {
  constexpr std::size_t most_recent_files = 10;
  std::erase(recent_, file);
  recent_.insert(recent_.begin(), file);
  if (recent_.size() > most_recent_files) recent_.resize(most_recent_files);
}

}  // namespace waydown::editor
