#include "core/proof/search/state_set.hpp"

namespace waydown::proof {

StateId StateSet::insert(const Word* state, std::uint64_t hash, std::size_t at) {
  if (size() >= most_states_) return full;
  const auto id = static_cast<StateId>(size());
  copy_state(state, states_.add(), words_);
  slots_[at] = tag_of(hash) | (id + 1);
  constexpr std::size_t small_index = 1 << 20;
  const std::size_t slots = std::size_t{mask_} + 1;
  if (size() * 3 > slots * 2) make_index(slots * (slots <= small_index ? 4 : 2));
  return id;
}

std::vector<Word> StateSet::changed_bits() const {
  std::vector<Word> bits(words_);
  for (StateId id = 0; id < size(); ++id) {
    for (std::size_t i = 0; i < words_; ++i) bits[i] |= states_[id][i];
  }
  return bits;
}

void StateSet::make_index(std::size_t slots) {
  // The states themselves refill the new table, so the old one can go first.
  seal();
  slots_ = std::static_pointer_cast<std::uint32_t[]>(system::zeroed_memory(slots * sizeof(std::uint32_t)));
  mask_ = static_cast<std::uint32_t>(slots - 1);
  for (StateId id = 0; id < size(); ++id) {
    if (constexpr StateId ahead = 16; id + ahead < size()) expect(states_[id + ahead]);
    const std::uint64_t hash = hash_of(states_[id]);
    std::size_t at = slot_of(hash);
    while (slots_[at] != 0) at = (at + 1) & mask_;
    slots_[at] = tag_of(hash) | (id + 1);
  }
}

}  // namespace waydown::proof
