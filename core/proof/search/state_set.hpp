#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/proof/model/cell.hpp"
#include "core/proof/model/question.hpp"
#include "core/proof/search/rows.hpp"

namespace waydown::proof {

using StateId = std::uint32_t;

inline bool same_state(const Word* a, const Word* b, std::size_t words) {
  Word difference = a[0] ^ b[0];
  for (std::size_t i = 1; i < words; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

/// States are mostly a word or two, for which a call of memcpy costs more than the turn.
inline void copy_state(const Word* from, Word* to, std::size_t words) {
  to[0] = from[0];
  if (words > 1) std::copy(from + 1, from + words, to + 1);
}

/// Numbers states in the order they are first seen. Whole states are compared, so no two are ever confused.
class StateSet {
 public:
  static constexpr StateId full = UINT32_MAX;
  /// The most that a state costs besides its words.
  static constexpr std::size_t index_bytes = 12;

  StateSet(std::size_t words, std::size_t most_states)
      : words_(words), most_states_(most_states), states_(words) {
    make_index(first_slots);
  }

  std::size_t size() const { return states_.size(); }
  const Word* operator[](StateId id) const { return states_[id]; }

  /// Makes room for this many more.
  void allow(std::size_t more) { most_states_ = size() + more; }

  /// The state's number, which is the old size() if it is new; or `full`.
  StateId add(const Word* state) { return add(state, hash_of(state)); }
  StateId add(const Word* state, std::uint64_t hash) {
    for (std::size_t at = slot_of(hash);; at = (at + 1) & mask_) {
      const std::uint32_t slot = slots_[at];
      if (slot == 0) return insert(state, hash, at);
      const StateId id = (slot & mask_) - 1;
      if ((slot & ~mask_) == tag_of(hash) && same_state(states_[id], state, words_)) return id;
    }
  }

  /// Gives the hash for a later add(), and has the memory that it will look at fetched meanwhile.
  std::uint64_t expect(const Word* state) const {
    const std::uint64_t hash = hash_of(state);
#ifdef __GNUC__
    __builtin_prefetch(&slots_[slot_of(hash)]);
#endif
    return hash;
  }

  /// The bits that are set in any state, which are those that play has changed.
  std::vector<Word> changed_bits() const;
  /// Frees what only add() needs.
  void seal() { slots_.reset(); }

 private:
  static constexpr std::uint32_t first_slots = 1024;

  std::uint64_t hash_of(const Word* state) const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      hash = (hash ^ state[i]) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    return hash * 0xD6E8FEB86659FD93;
  }
  std::size_t slot_of(std::uint64_t hash) const { return (hash >> 32) & mask_; }
  std::uint32_t tag_of(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash) & ~mask_; }
  StateId insert(const Word* state, std::uint64_t hash, std::size_t at);
  void make_index(std::size_t slots);

  std::size_t words_;
  std::size_t most_states_;
  Rows<Word> states_;
  /// Open addressing. A slot is 0, or a state's number plus 1 under some bits of its hash, which save most
  /// looks at the wrong state.
  std::shared_ptr<std::uint32_t[]> slots_;
  std::uint32_t mask_ = 0;
};

}  // namespace waydown::proof
