#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace waydown {

/// Numbers a level's ids in the order they are added. It is one flat table with its own copy of them, since
/// on a large level each visit to a node or an item is a cache miss.
class IdIndex {
 public:
  static constexpr std::uint32_t none = -1;

  /// `most` is how many will be added.
  explicit IdIndex(std::size_t most) {
    starts_.reserve(most + 1);
    hashes_.reserve(most);
  }
  template <class List>
  static IdIndex of(const List& items) {
    IdIndex index(items.size());
    for (const auto& item : items) index.add(item.id);
    index.file();
    return index;
  }

  void add(std::string_view id) {
    text_ += id;
    starts_.push_back(text_.size());
    hashes_.push_back(hash_of(id));
  }
  /// Call it once, after the last add(): in a loop of their own, the ids' cache misses overlap. Gives the
  /// numbers of those that are empty, or the same as an earlier one, which is what find() gives for them.
  std::vector<std::uint32_t> file() {
    constexpr std::size_t ahead = 16;
    std::vector<std::uint32_t> faulty;
    slots_.resize(std::bit_ceil(hashes_.size() * 3 / 2 + 1));
    for (std::uint32_t number = 0; number < hashes_.size(); ++number) {
      if (number + ahead < hashes_.size())
        __builtin_prefetch(&slots_[hashes_[number + ahead] & (slots_.size() - 1)]);
      Slot& slot = slots_[place_of(id_of(number), hashes_[number])];
      if (slot.number != none || id_of(number).empty()) faulty.push_back(number);
      if (slot.number == none) slot = {hashes_[number], number};
    }
    return faulty;
  }
  std::uint32_t find(std::string_view id) const { return slots_[place_of(id, hash_of(id))].number; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = none;
  };

  static std::uint32_t hash_of(std::string_view id) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(id));
  }
  std::string_view id_of(std::uint32_t number) const {
    return {text_.data() + starts_[number], starts_[number + 1] - starts_[number]};
  }
  std::size_t place_of(std::string_view id, std::uint32_t hash) const {
    for (std::size_t place = hash;; ++place) {
      place &= slots_.size() - 1;
      const Slot& slot = slots_[place];
      if (slot.number == none || (slot.hash == hash && id_of(slot.number) == id)) return place;
    }
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> hashes_;
  std::string text_;
  std::vector<std::size_t> starts_{0};  ///< in `text_`, and where the last ends
};

}  // namespace waydown
