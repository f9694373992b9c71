#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "core/import/reading.hpp"

namespace waydown::import {

class TiledFile;

/// An element of Tiled's XML, or an object of its JSON. The two formats name most things alike.
class TiledNode {
 public:
  using Visit = std::function<void(const TiledNode&)>;

  TiledNode(const TiledFile& file, pugi::xml_node element) : file_(&file), xml_(element) {}
  TiledNode(const TiledFile& file, JsonValue object) : file_(&file), json_(object) {}

  std::optional<std::string> text(const char* name) const;
  std::optional<double> number(const char* name) const;
  /// A whole number that must be there.
  int integer(const char* name, int least, int most) const;
  std::optional<bool> flag(const char* name) const;
  /// `class`, which Tiled 1.9 writes, else `type`.
  std::string object_class() const;

  std::optional<TiledNode> child(const char* name) const;
  /// Another JSON value of the same file.
  TiledNode with(JsonValue value) const { return {*file_, value}; }
  /// The child elements called `element` (all of them when it is null), or the items of the array `list`.
  void for_each(const char* element, const char* list, const Visit& visit) const;

  /// Exactly one of these two is set.
  pugi::xml_node xml() const { return xml_; }
  const std::optional<JsonValue>& json() const { return json_; }
  /// The file that a path written here means.
  Path resolve(std::string_view written) const;
  [[noreturn]] void refuse(std::string cause, std::string kind = "format") const;

 private:
  const TiledFile* file_;
  pugi::xml_node xml_;
  std::optional<JsonValue> json_;
};

/// A map, tileset or template, in either format.
class TiledFile {
 public:
  TiledFile(Path path, std::string text, Reading& reading);

  TiledNode root() const;
  const Path& path() const { return path_; }
  Error error_at(std::ptrdiff_t offset, std::string cause, std::string kind) const;

 private:
  Path path_;
  std::string xml_text_;
  pugi::xml_document xml_;
  std::optional<JsonSource> json_;
};

}  // namespace waydown::import
