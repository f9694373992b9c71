#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/level/json_source.hpp"

namespace waydown::import {

/// The four kinds of name whose meaning has to be guessed.
enum class NameKind { layer, tile, object_class, field };
inline constexpr std::array name_kinds = {NameKind::layer, NameKind::tile, NameKind::object_class,
                                          NameKind::field};

inline constexpr std::string_view mapping_format = "waydown-import-map";

/// Its section of a side file: "layers", "tiles", "classes" or "fields".
std::string_view section_of(NameKind kind);
/// All that a name of this kind may mean.
std::vector<std::string> meanings_of(NameKind kind, const TypeSet& types);
/// The one of these that `value` names. Any other ends the reading.
std::string read_meaning(JsonValue value, NameKind kind, const TypeSet& types);

/// The user's own answers, which win over the guesses. Each value is one of meanings_of(). Names match in any
/// case.
using Mapping = std::map<std::pair<NameKind, std::string>, std::string>;

Mapping read_mapping(JsonValue root, const TypeSet& types);
std::string mapping_text(const Mapping& mapping);

/// What one name was taken to mean.
struct Guess {
  NameKind kind = NameKind::layer;
  std::string name;
  std::string meaning;
  bool mapped = false;    ///< the user chose it
  std::size_t count = 0;  ///< of the cells, objects or fields that bear the name
};

}  // namespace waydown::import
