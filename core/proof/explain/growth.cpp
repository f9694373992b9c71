#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "core/proof/explain/explain.hpp"

namespace waydown::proof {
namespace {

/// Objects that add to the state for one reason.
struct Driver {
  std::set<std::string> kinds;
  std::size_t members = 0;
  int bits = 0;  ///< that play was seen to change
  const Actor* counter = nullptr;

  std::string text() const {
    const std::string who = count_of(members, kinds.size() == 1 ? *kinds.begin() : "object");
    const char* ending = members == 1 ? "s" : "";
    if (counter != nullptr)
      return fmt::format("{} feed{} one counter ('{}')", who, ending, counter->object->id);
    return fmt::format("{} {}{}", who, kinds.contains("monster") ? "move" : "change", ending);
  }
};

/// By topic, a counter of the slice that it adds to.
std::vector<const Actor*> counters_fed(const Slice& slice) {
  std::vector<const Actor*> counters(slice.cast.topics.size());
  for (std::size_t index = 0; index < slice.cast.wires.size(); ++index) {
    const Wire& wire = slice.cast.wires[index];
    const Actor& hearer = slice.cast.actors[wire.actor];
    if (slice.connected[index] && wire.verb == Verb::trigger && hearer.count.bits() > 0)
      counters[wire.topic] = &hearer;
  }
  return counters;
}

}  // namespace

std::string explain_growth(const Slice& slice, const std::vector<Word>& changed) {
  const std::vector<const Actor*> counters = counters_fed(slice);
  std::map<std::string, Driver> by_reason;
  for (const Actor& a : slice.cast.actors) {
    int bits = 0;
    int changed_bits = 0;
    const auto weigh = [&](const Variable& variable) {
      bits += variable.bits();
      changed_bits += std::popcount((changed[variable.word] >> variable.shift) & variable.mask);
    };
    for (const Variable& variable : {a.x, a.y, a.hidden, a.gone, a.spent, a.on, a.count}) weigh(variable);
    for (const Wire& wire : slice.cast.wires_of(a)) weigh(wire.spent);
    if (bits == 0) continue;
    const Actor* counter = a.moves ? nullptr : counters[a.publishes];
    Driver& driver = by_reason[counter != nullptr ? name_of(*counter) : kind_of(a)];
    driver.kinds.insert(kind_of(a));
    ++driver.members;
    driver.bits += changed_bits;
    driver.counter = counter;
  }

  std::vector<Driver> drivers;
  for (const auto& [reason, driver] : by_reason) {
    if (driver.bits > 0) drivers.push_back(driver);
  }
  if (drivers.empty()) return "the floor alone is that large";
  std::ranges::stable_sort(drivers, std::greater(), &Driver::bits);
  constexpr std::size_t most_drivers = 3;
  drivers.resize(std::min(drivers.size(), most_drivers));
  std::vector<std::string> texts;
  for (const Driver& driver : drivers) texts.push_back(driver.text());
  return some_of(texts);
}

}  // namespace waydown::proof
