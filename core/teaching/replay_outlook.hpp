#pragma once

#include <string>
#include <string_view>

#include "core/play/game.hpp"
#include "core/proof/proof.hpp"

namespace waydown::teaching {

/// A replay can do all that it expects, and still leave the player stuck.
struct ReplayOutlook {
  proof::Outlook outlook;  ///< of the level that it ends in, with letters counted from the replay's first
  /// Such as "the level cannot be won after move 12". Empty if it was won, or still can be.
  std::string trouble;
};

/// `setup` has started before. It takes a small budget, and says so if that is not enough.
ReplayOutlook replay_outlook(play::Setup setup, std::string_view moves,
                             const std::function<bool()>& go_on = {});

}  // namespace waydown::teaching
