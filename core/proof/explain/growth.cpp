#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include "core/base/text.hpp"
#include "core/proof/explain/explain.hpp"

namespace waydown::proof {
namespace {

enum class Reason : std::uint8_t { wanders, pushed, clock, feeds, changes };

/// Objects that add to the state for one reason.
struct Driver {
  Reason reason = Reason::changes;
  std::vector<const Instance*> members;
  int bits = 0;  ///< that play was seen to change
  const Instance* counter = nullptr;
};

/// By topic, an object of the slice that counts it.
std::vector<const Instance*> counters_fed(const Slice& slice) {
  const play::CompiledLevel& level = slice.model->compiled;
  std::vector<const Instance*> counters(level.topics.size());
  for (std::size_t index = 0; index < level.wires.size(); ++index) {
    const Wire& wire = level.wires[index];
    const Instance& hearer = level.instances[wire.instance];
    if (!slice.connected[index] || wire.action < 0) continue;
    for (std::uint32_t slots = hearer.variant->actions[wire.action].effects.writes; slots != 0;
         slots &= slots - 1) {
      if (slice.cells[hearer.variable(std::countr_zero(slots))].bits() > 1) counters[wire.topic] = &hearer;
    }
  }
  return counters;
}

/// Turns off the flag that makes such objects touchable, where nothing else hangs on touching them.
std::optional<QuickFix> fix_for_wanderers(const Driver& driver) {
  std::map<std::string, std::string> fields;
  for (const Instance* member : driver.members) {
    const Type& type = *member->object->type;
    if (type.touchable.op != Op::field || member->publishes != play::no_topic ||
        member->variant->effects.uses(Op::vanish))
      continue;
    fields[member->object->id] = type.fields[type.touchable.value].name;
  }
  if (fields.empty()) return std::nullopt;
  const std::string who = count_of(fields.size(), driver.members.front()->object->type->noun);
  return QuickFix{fmt::format("Make {} not {}", who, fields.begin()->second), [fields](Level& level) {
                    for (std::size_t i = 0; i < level.objects.size(); ++i) {
                      const auto field = fields.find(level.objects[i].id);
                      if (field != fields.end()) level.objects.edit(i).set(field->second, 0);
                    }
                  }};
}

Cause cause_of(const Driver& driver) {
  Cause cause;
  std::set<std::string> nouns;
  for (const Instance* member : driver.members) {
    cause.objects.push_back(member->object->id);
    nouns.insert(member->object->type->noun);
  }
  const std::string who = count_of(driver.members.size(), nouns.size() == 1 ? *nouns.begin() : "object");
  const char* ending = driver.members.size() == 1 ? "s" : "";
  switch (driver.reason) {
    case Reason::wanders:
      cause.text = fmt::format("{} move{}", who, ending);
      cause.fix = fix_for_wanderers(driver);
      cause.advice =
          cause.fix ? "One that the player only has to dodge need not be solid, and then costs nothing."
                    : "Keep them in a small room, shorten their routes or sight, or let them stand still.";
      break;
    case Reason::pushed:
      cause.text = fmt::format("{} can be pushed about", who);
      cause.advice = "Keep each to its own room with a ledge or stairs, or give them less floor.";
      break;
    case Reason::clock:
      cause.text = fmt::format("{} change{} as time passes", who, ending);
      cause.advice = "Count fewer turns, or only while something waits for the count.";
      break;
    case Reason::feeds:
      cause.text = fmt::format("{} feed{} one {} ('{}')", who, ending, driver.counter->object->type->noun,
                               driver.counter->object->id);
      cause.advice = "Put some of them behind the doors that others open.";
      break;
    case Reason::changes:
      cause.text = fmt::format("{} change{}", who, ending);
      cause.advice = "Put the parts of a puzzle behind one another's doors.";
      break;
  }
  return cause;
}

}  // namespace

std::vector<Cause> explain_growth(const Slice& slice, const std::vector<Word>& changed, std::size_t states) {
  const Model& model = *slice.model;
  const std::vector<const Instance*> counters = counters_fed(slice);
  std::map<std::tuple<Reason, std::string>, Driver> by_reason;
  for (const Instance& instance : model.instances()) {
    bool has_state = false;
    int bits = 0;
    const auto weigh = [&](VariableId variable) {
      if (!slice.keeps(variable)) return;
      const Cell& cell = slice.cells[variable];
      has_state = true;
      bits += std::popcount((changed[cell.word] >> cell.shift) & cell.mask);
    };
    weigh(model.position_of(instance));
    for (int slot = 0; slot < std::ssize(instance.variant->variables); ++slot) weigh(instance.variable(slot));
    bool hears_tick = slice.ticks[instance.index];
    for (const Wire& wire : model.compiled.wires_of(instance)) {
      weigh(wire.spent);
      hears_tick = hears_tick || wire.topic == play::tick_topic;
    }
    if (!has_state) continue;
    const Instance* counter = nullptr;
    for (const Statement& statement : model.facts_of(instance).statements) {
      if (const Instance* fed = counters[model.topic_of(instance, statement)]) counter = fed;
    }
    const Reason reason = slice.keeps(model.position_of(instance))
                              ? (wanders(instance) ? Reason::wanders : Reason::pushed)
                          : hears_tick         ? Reason::clock
                          : counter != nullptr ? Reason::feeds
                                               : Reason::changes;
    Driver& driver =
        by_reason[{reason, reason == Reason::feeds ? counter->object->id : instance.object->type->noun}];
    driver.reason = reason;
    driver.members.push_back(&instance);
    driver.bits += bits;
    driver.counter = counter;
  }

  std::vector<Driver> drivers;
  for (const auto& [reason, driver] : by_reason) {
    if (driver.bits > 0) drivers.push_back(driver);
  }
  std::ranges::stable_sort(drivers, std::greater(), &Driver::bits);
  constexpr std::size_t most_drivers = 3;
  drivers.resize(std::min(drivers.size(), most_drivers));
  std::vector<Cause> causes;
  for (const Driver& driver : drivers) causes.push_back(cause_of(driver));
  if (causes.empty() && states <= model.board.size()) {
    causes.push_back({.text = "the floor alone is that large", .advice = "Raise the budget."});
  }
  return causes;
}

}  // namespace waydown::proof
