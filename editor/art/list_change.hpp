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
    Side<T> old_side{before};
    Side<T> new_side{after};
    before.for_each_change(after, [&](std::size_t i) {
      if (i < before.size()) old_side.differing.push_back(static_cast<std::uint32_t>(i));
      if (i < size_) new_side.differing.push_back(static_cast<std::uint32_t>(i));
    });
    while (true) {
      const auto [lost, gained] = steps_to_next_kept(old_side, new_side);
      for (std::size_t i = 0; i < lost; ++i) removed_.push_back(old_side.take());
      for (std::size_t i = 0; i < gained; ++i) added_.push_back(new_side.take());
      if (old_side.left() == 0) break;
      if (!shifted()) start_shifting(before.size());
      new_numbers_[old_side.take()] = new_side.take();
    }
    if (!shifted()) return;
    for (const std::uint32_t number : removed_) new_numbers_[number] = nowhere;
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

  /// A walk along the places of one version where the other has another item.
  template <class T>
  struct Side {
    const SharedList<T>& list;
    Numbers differing = {};
    std::size_t next = 0;

    std::size_t left() const { return differing.size() - next; }
    const T* ahead(std::size_t steps) const {
      return steps < left() ? &list[differing[next + steps]] : nullptr;
    }
    std::uint32_t take() { return differing[next++]; }
  };

  /// How far along each side the next item that both have is; all that is left of each if there is none.
  template <class T>
  static std::pair<std::size_t, std::size_t> steps_to_next_kept(const Side<T>& a, const Side<T>& b) {
    if (a.ahead(0) == b.ahead(0)) return {0, 0};
    std::unordered_map<const T*, std::size_t> seen;
    const bool both_go_on = a.left() > 0 && b.left() > 0;
    for (std::size_t steps = 0; both_go_on && steps < std::max(a.left(), b.left()); ++steps) {
      if (const T* item = a.ahead(steps); item != nullptr && !seen.emplace(item, steps).second)
        return {steps, seen[item]};
      if (const T* item = b.ahead(steps); item != nullptr && !seen.emplace(item, steps).second)
        return {seen[item], steps};
    }
    return {a.left(), b.left()};
  }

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
