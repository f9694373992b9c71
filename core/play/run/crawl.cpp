#include "core/play/run/crawl.hpp"

namespace waydown::play {

void subscribe_crawl(Channel& channel, Scope scope, Outcome& outcome) {
  const Owner owner = channel.bus.add_owner({.name = "crawl", .class_name = "Crawl", .scope = scope});
  const auto write_down = [&outcome](const Event& said) {
    outcome.crawl.push_back({.source = std::string(said.payload["source"].text()),
                             .text = std::string(said.payload["text"].text()),
                             .turn = outcome.turns,
                             .level = static_cast<std::size_t>(said.payload["level"].integer()),
                             .divider = said.payload["divider"].flag()});
  };
  channel.bus.subscribe(channel.say, write_down, {.owner = owner, .handler = "write down"}, site_at());
}

}  // namespace waydown::play
