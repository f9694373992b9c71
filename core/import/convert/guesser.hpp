#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/mapping.hpp"
#include "core/import/source.hpp"

namespace waydown::import {

/// Says what names mean, by the user's mapping or else by their words, and keeps a list of its answers.
class Guesser {
 public:
  using Key = std::pair<NameKind, std::string>;
  struct Answer {
    std::string name;     ///< the one that decided
    std::string meaning;  ///< one of meanings_of()
    bool mapped = false;
    bool known = false;  ///< it is mapped, or its words say so; and is not just what is left
  };

  Guesser(const Mapping& mapping, const TypeSet& types);

  /// One answer for each of the level's grids. `cells` has, for each, how many cells there are of each tile
  /// kind.
  using CellCounts = std::map<std::uint16_t, std::size_t>;
  std::vector<Answer> layers(const SourceLevel& level, const std::vector<CellCounts>& cells);
  Answer tile(const TileKind& kind, std::size_t count);
  Answer object_class(const SourceEntity& entity);
  /// `type` is that of the object which has the field.
  Answer field(const SourceField& field, const Type& type);
  /// What class of object a tile stands for.
  std::string class_of(const TileKind& kind);
  /// What a class means, without counting it. Empty when that is not known.
  std::string class_meaning(const std::string& name);

  std::vector<Guess> guesses() const;
  /// The entries of the mapping that nothing has matched, as they are written.
  std::vector<Key> unused_answers() const;

 private:
  const std::string* mapped(NameKind kind, std::string_view name) const;
  Answer answer(NameKind kind, const std::string& name, std::string_view guess, bool known,
                std::size_t count);
  /// Empty when its words say nothing.
  const std::string& guess_class(const std::string& name);
  std::string guess_tile(const TileKind& kind);
  std::string_view guess_integer_grid(const SourceLevel& level, const CellCounts& cells);

  const Mapping& written_;
  Mapping mapping_;  ///< with names in lower case
  const TypeSet& types_;
  std::vector<TypeRef> by_precedence_;  ///< the user's own first
  std::map<std::string, std::string> classes_;
  std::map<Key, Guess> guesses_;
};

/// The value of a field such as `type`, which says what a class as wide as "Item" really is. May be empty.
std::string variant_of(const SourceEntity& entity);

}  // namespace waydown::import
