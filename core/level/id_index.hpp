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
  explicit IdIndex(std::size_t most) {
    ids_.reserve(most);
    hashes_.reserve(most);
  }
  template <class List>
  static IdIndex of(const List& items) {
    IdIndex index(items.size());
    for (const auto& item : items) index.add(item.id);
    index.file();
    return index;
  }

  void add(const std::string& id) {
    ids_.push_back(&id);
    hashes_.push_back(hash_of(id));
  }
  /// Call it once, after the last add(): in a loop of their own, the ids' cache misses overlap. Gives the
  /// numbers of those that are empty, or the same as an earlier one, which is what find() gives for them.
  std::vector<std::uint32_t> file() {
    std::vector<std::uint32_t> faulty;
    slots_.resize(std::bit_ceil(ids_.size() * 3 / 2 + 1));
    for (std::uint32_t number = 0; number < ids_.size(); ++number) {
      constexpr std::size_t ahead = 16;
      if (number + ahead < ids_.size())
        __builtin_prefetch(&slots_[hashes_[number + ahead] & (slots_.size() - 1)]);
      const std::uint32_t hash = hashes_[number];
      const std::string& id = *ids_[number];
      Slot& slot = slots_[place_of(id, hash)];
      if (slot.number != none || (hash == empty_hash && id.empty())) faulty.push_back(number);
      if (slot.number == none) slot = {hash, number};
    }
    return faulty;
  }
  std::uint32_t find(std::string_view id) const { return slots_[place_of(id, hash_of(id))].number; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = none;
  };
  static constexpr std::uint32_t empty_hash = 0;

  static std::uint32_t hash_of(std::string_view id) {
    return id.empty() ? empty_hash : static_cast<std::uint32_t>(std::hash<std::string_view>()(id));
  }
  /// It reads `id` only where the hash is equal.
  template <class Text>
  std::size_t place_of(const Text& id, std::uint32_t hash) const {
    for (std::size_t place = hash;; ++place) {
      place &= slots_.size() - 1;
      const Slot& slot = slots_[place];
      if (slot.number == none || (slot.hash == hash && *ids_[slot.number] == id)) return place;
    }
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> hashes_;
  std::vector<const std::string*> ids_;
};

}  // namespace waydown
