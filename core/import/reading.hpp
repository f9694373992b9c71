#pragma once

#include <string>
#include <string_view>

#include "core/import/fields.hpp"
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
  Reading(const Path& map, const ReadOptions& chosen) : file(map), options(chosen) {}

  Result<std::string> read(const Path& path);
  /// What is in a folder, sorted; nothing if it cannot be read.
  std::vector<Path> list(const Path& folder) const;
  /// Throws when the reading is cancelled.
  void progress(std::size_t done, std::size_t maps) const;
  void admit(const SourceFields& copied);
  /// Counts an entity, and all that it holds, against the limits.
  void admit(const SourceEntity& entity);

  const Path& file;
  const ReadOptions& options;
  std::vector<Path> inputs;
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
/// "#RRGGBB" or "#AARRGGBB", with or without the sign, as 0xRRGGBB.
std::optional<std::uint32_t> parse_color(std::string_view text);
inline MapPicture::Area picture_area(Box box) {
  return {static_cast<float>(box.x), static_cast<float>(box.y), static_cast<float>(box.w),
          static_cast<float>(box.h)};
}

/// Far beyond any real map, yet small enough that sums and products of such lengths stay exact.
constexpr double longest_length = 1e9;

void read_ldtk(JsonValue project, Reading& reading, Source& source);

}  // namespace waydown::import
