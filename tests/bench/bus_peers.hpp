#pragma once

#include <cstdint>

#if __has_include(<entt/signal/dispatcher.hpp>)
#include <entt/signal/dispatcher.hpp>
#define WAYDOWN_HAS_ENTT
#endif
#if __has_include(<sigc++/sigc++.h>)
#include <sigc++/sigc++.h>
#define WAYDOWN_HAS_SIGC
#endif

#include "waydown/bus.hpp"

namespace waydown::bench {

/// The same event and handler for every library: add the event's number to the listener's own total.
struct Scored {
  std::int64_t points;
};

struct Listener {
  std::int64_t total = 0;

  void hear(const Scored& event) { total += event.points; }
  auto function() {
    return [this](const Scored& event) { hear(event); };
  }
  auto handler() {
    return [this](const Event& event) { total += event.payload.begin()->value.integer(); };
  }
};

}  // namespace waydown::bench
