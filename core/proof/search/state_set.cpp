#include "core/proof/search/state_set.hpp"

namespace waydown::proof {

StateId StateSet::insert(const Word* state, std::uint64_t hash, std::size_t at) {
  if (size() >= most_states_) return full;
  const auto id = static_cast<StateId>(size());
  copy_state(state, states_.add(), words_);
  slots_[at] = tag_of(hash) | (id + 1);
  if (size() * 3 > slots_.size() * 2) grow();
  return id;
}

std::vector<Word> StateSet::changed_bits() const {
  std::vector<Word> bits(words_);
  for (StateId id = 0; id < size(); ++id) {
    for (std::size_t i = 0; i < words_; ++i) bits[i] |= states_[id][i];
  }
  return bits;
}

void StateSet::grow() {
  // The states themselves refill the new table, so the old one can go first.
  seal();
  constexpr std::uint32_t small_table = 1 << 20;
  mask_ = mask_ < small_table ? mask_ * 4 + 3 : mask_ * 2 + 1;
  slots_.resize(std::size_t{mask_} + 1);
  for (StateId id = 0; id < size(); ++id) {
    const std::uint64_t hash = hash_of(states_[id]);
    std::size_t at = slot_of(hash);
    while (slots_[at] != 0) at = (at + 1) & mask_;
    slots_[at] = tag_of(hash) | (id + 1);
  }
}

}  // namespace waydown::proof
