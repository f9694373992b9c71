#pragma once

#include <vector>

#include "core/proof/model/machine.hpp"

namespace waydown::proof {

/// What is known so far of which objects fire in some play, and what follows from it without a search.
class Firings {
 public:
  /// `reached` holds every tile that the player can stand on.
  Firings(const Wiring& wiring, const TileSet& reached);

  /// Takes what a search saw. One that was `exhaustive` also shows what never fires.
  void learn(const Machine& machine, bool exhaustive);

  bool is_open(const Actor& actor) const { return !fires_[actor.index] && !silent_[actor.index]; }
  bool never_fires(const Actor& actor) const { return silent_[actor.index]; }
  bool is_out_of_reach(const Actor& actor) const { return untouched_[actor.index]; }

 private:
  void note_firing(const Actor& actor);
  void follow_topics();

  const Wiring& wiring_;
  std::vector<bool> fires_;
  std::vector<bool> silent_;
  std::vector<bool> untouched_;
  std::vector<bool> published_;  ///< by topic
  Indexes fresh_topics_;
};

}  // namespace waydown::proof
