#pragma once

#include <algorithm>
#include <cstddef>

#include "core/proof/search/budget.hpp"

namespace waydown::proof {

/// Thrown from deep in the diagram method when it has to stop. Whatever was answered before stands.
struct GaveUp {};

/// What one try of the diagram method may spend. A unit is about a state of the search in time and memory.
class Allowance {
 public:
  Allowance(Budget& budget, std::size_t units)
      : budget_(budget), left_(std::min(units, budget.free_bytes() / bytes_per_unit)) {}

  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance() { budget_.release(held_); }

  std::size_t left() const { return left_; }
  void spend(std::size_t units) {
    if (units > left_ || !budget_.work(units * 4)) throw GaveUp();
    left_ -= units;
    held_ += units * bytes_per_unit;
    budget_.hold(units * bytes_per_unit);
  }

 private:
  static constexpr std::size_t bytes_per_unit = 64;

  Budget& budget_;
  std::size_t left_;
  std::size_t held_ = 0;
};

}  // namespace waydown::proof
