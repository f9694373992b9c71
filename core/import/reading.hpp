#pragma once

#include <string>
#include <string_view>

#include "core/import/notes.hpp"
#include "core/import/source.hpp"
#include "core/level/json_source.hpp"
#include "core/level/limits.hpp"

// What the readers share. They stop by throwing an Error, which read_source() returns.
namespace waydown::import {

/// How much more of something an import may take.
class Allowance {
 public:
  Allowance(const Path& file, std::size_t limit, std::string_view unit)
      : file_(file), limit_(limit), unit_(unit) {}
  /// Throws a "limit" Error when it runs out.
  void spend(std::size_t amount);

 private:
  Path file_;
  std::size_t limit_;
  std::string_view unit_;
  std::size_t spent_ = 0;
};

struct Reading {
  Reading(const Path& map, const FileReader& file_reader) : file(map), reader(file_reader) {}

  Result<std::string> read(const Path& path);
  /// Counts an entity, and all that it holds, against the limits.
  void admit(const SourceEntity& entity);

  const Path& file;
  const FileReader& reader;
  Notes notes;
  Allowance bytes{file, limits::max_import_bytes, "bytes"};
  Allowance cells{file, limits::max_import_cells, "cells of tile layers"};
  Allowance entities{file, limits::max_objects, "objects"};
  Allowance layout{file, limits::max_rooms + limits::max_hallways, "rooms and hallways"};
  Allowance fields{file, limits::max_import_fields, "fields"};
  Allowance xml_parts{file, limits::max_xml_parts, "XML elements and attributes"};
};

template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw std::move(result.error());
  return std::move(*result);
}

JsonValue root_of(const JsonSource& source);
/// A field with this value, and the texts of its strings, numbers and booleans.
SourceField json_field(std::string name, JsonValue value);
SourceField text_field(std::string name, std::string text);
const SourceField* find_field(const SourceFields& fields, std::string_view name);
/// {"name": value, ...}; of two fields with one name, the first counts.
std::string fields_json(const SourceFields& fields);

/// Far beyond any real map, yet small enough that sums and products of such lengths stay exact.
constexpr double longest_length = 1e9;

std::vector<SourceLevel> read_ldtk(JsonValue project, Reading& reading);
SourceLevel read_tiled(std::string text, Reading& reading);

}  // namespace waydown::import
