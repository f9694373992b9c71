#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/files.hpp"

namespace waydown::import {

/// The four kinds of name whose meaning an import has to guess.
enum class NameKind { layer, tile, object_class, field };
inline constexpr std::array name_kinds = {NameKind::layer, NameKind::tile, NameKind::object_class,
                                          NameKind::field};

/// Its section of a map file: "layers", "tiles", "classes" or "fields".
std::string_view section_of(NameKind kind);
/// All that a name of this kind may mean.
std::span<const std::string_view> meanings_of(NameKind kind);

/// The user's own answers, which win over the guesses. Each value is one of meanings_of(). Names match in any
/// case.
using Mapping = std::map<std::pair<NameKind, std::string>, std::string_view>;

Result<Mapping> parse_mapping(std::string bytes, std::string file = {});
std::string mapping_text(const Mapping& mapping);

}  // namespace waydown::import
