#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/import/tiled/node.hpp"

namespace waydown::import {

/// The custom types of a Tiled project. A map leaves out every property that has its class's default.
class TiledClasses {
 public:
  /// Those of the nearest .tiled-project in the folder of the file being read, or above it.
  explicit TiledClasses(Reading& reading);

  /// The properties that are written on `node`.
  SourceFields properties(const TiledNode& node) const { return properties(node, 0); }
  /// `own`, then the defaults of the class.
  SourceFields with_defaults(SourceFields own, const std::string& kind) const;

 private:
  struct Type {
    std::string name = "string";
    std::string custom;  ///< the class or enum
  };
  struct Class {
    SourceFields defaults;
    std::map<std::string, Type> members;
  };
  struct Enum {
    std::vector<std::string> values;
    bool numbered = false;
    bool flags = false;
  };

  void read_types(JsonValue list);
  void read_object_types(const Path& file);
  SourceFields properties(const TiledNode& node, std::size_t depth) const;
  SourceField xml_value(const TiledNode& node, std::size_t depth) const;
  SourceField json_value(std::string name, JsonValue value, const Type& type, std::size_t depth) const;
  SourceField class_value(std::string name, SourceFields members, const Type& type) const;
  void interpret(SourceField& field, const Type& type) const;
  static Type type_of(JsonValue property);

  Reading& reading_;
  std::map<std::string, Class> classes_;
  std::map<std::string, Enum> enums_;
};

}  // namespace waydown::import
