#pragma once

#include "core/play/outcome.hpp"
#include "core/play/run/channel.hpp"

namespace waydown::play {

/// Subscribes the crawl, which writes down in `outcome` all that is said.
void subscribe_crawl(Channel& channel, Scope scope, Outcome& outcome);

}  // namespace waydown::play
