#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/level/geometry.hpp"

namespace waydown::art {

/// The smallest rectangle that holds both.
Rect enclosing(Rect a, Rect b);

/// Numbered rectangles, found by place.
class AreaIndex {
 public:
  struct Entry {
    Rect area;
    std::uint32_t number = 0;

    bool operator==(const Entry&) const = default;
  };

  void insert(Entry entry);
  void erase(Entry entry);
  /// Those that overlap `window`, each once, in no set order.
  std::vector<Entry> find(Rect window) const;
  /// Gives each entry the number `new_number(entry.number)`.
  template <class Mapping>
  void renumber(Mapping new_number) {
    for (Entry& entry : sprawling_) entry.number = new_number(entry.number);
    for (auto& cell : cells_) {
      for (Entry& entry : cell.second) entry.number = new_number(entry.number);
    }
  }

 private:
  template <class Change>
  void for_each_list(Rect area, Change change);

  std::unordered_map<std::uint64_t, std::vector<Entry>> cells_;
  std::vector<Entry> sprawling_;  ///< those that would fill too many cells
};

}  // namespace waydown::art
