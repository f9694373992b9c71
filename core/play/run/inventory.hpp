#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/play/outcome.hpp"
#include "core/play/rules/key_ring.hpp"
#include "core/play/run/channel.hpp"

namespace waydown::play {

/// What the player carries. It outlives the levels, and shows its counts in the outcome.
class Inventory {
 public:
  using Keys = std::map<std::string, KeyRing, std::less<>>;

  explicit Inventory(Outcome& outcome) : outcome_(outcome) {}
  void subscribe(Channel& channel, Scope scope);

  const Keys& keys() const { return keys_; }
  void set_keys(Keys keys);

  /// Found in this level and not spent. Rules see no other, so that each level can be proved alone.
  int treasure_here = 0;

 private:
  void put(const std::string& color, KeyRing ring);
  KeyRing ring_of(std::string_view color) const;

  Outcome& outcome_;
  Keys keys_;  ///< has no empty ring, so that equal states save as equal bytes
};

}  // namespace waydown::play
