#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/import/source.hpp"

namespace waydown::import {

/// Picks objects, as in "door, doorType=LOCK|BOSS" or "cave/Chest#12". Every term must hold.
struct Selector {
  struct Term {
    std::string
        field;  ///< in lower case; empty for a bare name, and "@layer" or the like for what is no field
    std::vector<std::string> values;  ///< any will do
    bool negated = false;
  };

  std::string text;
  std::vector<Term> terms;
};

Result<Selector> parse_selector(std::string_view text);
/// A name or value as a selector has to spell it.
std::string escaped(std::string_view name);

/// An object as a selector sees it.
struct Subject {
  const SourceEntity* entity = nullptr;
  std::string_view map;
  std::string reference;  ///< its id in the map, or "X:Y" if it has none
  SourceFields fields;    ///< flattened

  /// The values of a field, named in any case. The items of a text such as "1,2" count too.
  std::vector<std::string> values(std::string_view field) const;
};

bool matches(const Selector& selector, const Subject& subject);
/// A value in the form that is compared: "Lock" equals "LOCK", and "2.0" equals "2".
std::string comparable(std::string_view value);

/// The names between braces in "door, id={targetIds}".
std::vector<std::string> fields_named_in(std::string_view text);
/// The selector with each {field} replaced by the values that `owner` has there.
Selector filled_in(const Selector& selector, const Subject& owner);
std::string filled_in(std::string_view text, const Subject& owner);

/// "12,4" or "cave/12,4", in the map's own tiles; or else a selector.
struct Place {
  std::string text;
  std::string map;  ///< empty for any
  std::optional<Tile> tile;
  Selector objects;
};

Result<Place> parse_place(std::string_view text);

}  // namespace waydown::import
