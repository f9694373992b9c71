#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/import.hpp"
#include "core/import/notes.hpp"

namespace waydown::import {

/// Says what names mean, by the user's mapping or else by their words, and keeps a list of its answers.
/// Each answer is one of meanings_of().
class Guesser {
 public:
  explicit Guesser(const Mapping& mapping);

  /// One answer for each of the level's grids. `cells` has, for each, how many cells there are of each tile
  /// kind.
  using CellCounts = std::map<std::uint16_t, std::size_t>;
  std::vector<std::string_view> layers(const SourceLevel& level, const std::vector<CellCounts>& cells);
  std::string_view tile(const TileKind& kind, std::size_t count);
  std::string_view object_class(const SourceEntity& entity);
  /// `type` is that of the object which has the field.
  std::string_view field(const SourceField& field, ObjectType type);

  std::vector<Guess> guesses() const;
  void note_unused_answers(Notes& notes) const;

 private:
  using Key = std::pair<NameKind, std::string>;

  std::optional<std::string_view> mapped(NameKind kind, std::string_view name) const;
  std::string_view answer(NameKind kind, const std::string& name, std::string_view guess, std::size_t count);

  Mapping mapping_;  ///< with names in lower case
  std::map<Key, Guess> guesses_;
};

/// The value of a field such as `type`, which says what a class as wide as "Item" really is. May be empty.
std::string variant_of(const SourceEntity& entity);

}  // namespace waydown::import
