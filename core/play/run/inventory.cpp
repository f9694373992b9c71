#include "core/play/run/inventory.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace waydown::play {

void Inventory::subscribe(Channel& channel, Scope scope) {
  const Owner owner = channel.bus.add_owner({.name = "inventory", .class_name = "Inventory", .scope = scope});
  const auto listen = [&](Topic topic, std::string_view name, Handler handler) {
    channel.bus.subscribe(topic, std::move(handler), {.owner = owner, .handler = name}, site_at());
  };
  listen(channel.holds_key, "look for key", [this](const Event& asked) {
    asked.answer(ring_of(asked.payload["color"].text()).count_for_rules());
  });
  listen(channel.key_found, "add key", [this](const Event& found) {
    const std::string color(found.payload["color"].text());
    KeyRing ring = ring_of(color);
    ring.add(found.payload["kept"].flag(), static_cast<int>(found.payload["most"].integer()));
    put(color, ring);
  });
  listen(channel.key_used, "spend key", [this](const Event& used) {
    const std::string color(used.payload["color"].text());
    KeyRing ring = ring_of(color);
    ring.spend();
    put(color, ring);
  });
  listen(channel.treasure_found, "add treasure", [this](const Event& found) {
    if (const std::int64_t amount = found.payload["amount"].integer(); amount != 0) {
      const auto now = static_cast<int>(
          std::clamp<std::int64_t>(treasure_here + amount, 0, found.payload["most"].integer()));
      outcome_.treasures += now - std::exchange(treasure_here, now);
    }
    found.answer(treasure_here);
  });
  listen(channel.level_ended, "drop keys", [this] {
    set_keys({});
    treasure_here = 0;
  });
}

void Inventory::set_keys(Keys keys) {
  keys_ = std::move(keys);
  outcome_.keys.clear();
  for (const auto& [color, ring] : keys_) outcome_.keys[color] = ring.count();
}

void Inventory::put(const std::string& color, KeyRing ring) {
  if (ring.count() == 0) {
    keys_.erase(color);
    outcome_.keys.erase(color);
  } else {
    keys_[color] = ring;
    outcome_.keys[color] = ring.count();
  }
}

KeyRing Inventory::ring_of(std::string_view color) const {
  const auto found = keys_.find(color);
  return found == keys_.end() ? KeyRing() : found->second;
}

}  // namespace waydown::play
