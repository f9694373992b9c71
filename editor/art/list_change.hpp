#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/base/shared_list.hpp"

namespace waydown::art {

/// How one version of a list became another. Items are matched by address, so those that only slid along
/// when others were deleted count as kept. Kept items never change their order.
class ListChange {
 public:
  using Numbers = std::vector<std::uint32_t>;

  template <class T>
  ListChange(const SharedList<T>& before, const SharedList<T>& after) : size_(after.size()) {
    Numbers differing;
    before.for_each_change(after, [&](std::size_t i) { differing.push_back(static_cast<std::uint32_t>(i)); });
    std::unordered_map<const T*, std::uint32_t> unmatched(std::min(differing.size(), before.size()));
    for (const std::uint32_t i : differing) {
      if (i < before.size()) unmatched.emplace(&before[i], i);
    }
    for (const std::uint32_t i : differing) {
      if (i >= after.size()) break;
      if (const auto kept = unmatched.extract(&after[i])) {
        if (!shifted()) start_shifting(before.size());
        new_numbers_[kept.mapped()] = i;
      } else {
        added_.push_back(i);
      }
    }
    for (const auto& [item, number] : unmatched) {
      removed_.push_back(number);
      if (shifted()) new_numbers_[number] = nowhere;
    }
    std::ranges::sort(removed_);
  }

  /// Places in the old list, ascending. An edited item is both removed and added.
  const Numbers& removed() const { return removed_; }
  /// Places in the new list, ascending.
  const Numbers& added() const { return added_; }
  std::size_t size() const { return std::max(removed_.size(), added_.size()); }
  /// Whether any kept item has a new number.
  bool shifted() const { return !new_numbers_.empty(); }
  std::uint32_t new_number(std::size_t kept) const {
    return shifted() ? new_numbers_[kept] : static_cast<std::uint32_t>(kept);
  }

  /// Counts these items of the old list as edited, for when something that they depend on was.
  void touch(std::span<const std::uint32_t> numbers) {
    for (const std::uint32_t number : numbers) {
      removed_.push_back(number);
      if (new_number(number) < size_) added_.push_back(new_number(number));
    }
    for (Numbers* list : {&removed_, &added_}) {
      std::ranges::sort(*list);
      list->erase(std::unique(list->begin(), list->end()), list->end());
    }
  }

  /// Turns a table with a row for each old item into one for the new list.
  template <class Row>
  void rearrange(std::vector<Row>& table) const {
    if (!shifted()) return table.resize(size_);
    std::vector<Row> rows(size_);
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (new_numbers_[i] != nowhere) rows[new_numbers_[i]] = std::move(table[i]);
    }
    table = std::move(rows);
  }

 private:
  static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

  void start_shifting(std::size_t count) {
    new_numbers_.resize(count);
    std::iota(new_numbers_.begin(), new_numbers_.end(), 0U);
  }

  std::size_t size_;
  Numbers removed_;
  Numbers added_;
  Numbers new_numbers_;  ///< by old number; empty unless shifted
};

}  // namespace waydown::art
