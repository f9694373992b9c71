#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace waydown {

/// Numbers a level's ids in the order they are added. It is one flat table, because with a node for each id,
/// cache misses led the profile of starting a large level. The ids must outlive it.
class IdIndex {
 public:
  static constexpr std::uint32_t none = -1;

  /// `most` is how many will be added.
  explicit IdIndex(std::size_t most) : slots_(std::bit_ceil(2 * most + 1)) { ids_.reserve(most); }
  template <class List>
  static IdIndex of(const List& items) {
    IdIndex index(items.size());
    for (const auto& item : items) index.add(item.id);
    return index;
  }

  /// False if an earlier one is the same, which find() then goes on giving.
  bool add(const std::string& id) {
    const std::size_t hash = std::hash<std::string_view>()(id);
    Slot& slot = slots_[place_of(id, hash)];
    const bool is_new = slot.number == none;
    if (is_new) slot = {static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(ids_.size())};
    ids_.push_back(&id);
    return is_new;
  }
  std::uint32_t find(std::string_view id) const {
    return slots_[place_of(id, std::hash<std::string_view>()(id))].number;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = none;
  };

  std::size_t place_of(std::string_view id, std::size_t hash) const {
    for (std::size_t place = hash;; ++place) {
      place &= slots_.size() - 1;
      const Slot& slot = slots_[place];
      if (slot.number == none || (slot.hash == static_cast<std::uint32_t>(hash) && *ids_[slot.number] == id))
        return place;
    }
  }

  std::vector<Slot> slots_;
  std::vector<const std::string*> ids_;
};

}  // namespace waydown
