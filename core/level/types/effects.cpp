#include "core/level/types/effects.hpp"

#include "core/level/types/type.hpp"

namespace waydown {

Effects& Effects::operator|=(const Effects& other) {
  reads |= other.reads;
  writes |= other.writes;
  items_read |= other.items_read;
  items_given |= other.items_given;
  items_spent |= other.items_spent;
  topics |= other.topics;
  destinations |= other.destinations;
  ops |= other.ops;
  return *this;
}

Effects effects_of(const Term& term) {
  Effects effects{.ops = std::uint64_t{1} << static_cast<int>(term.op)};
  const auto field = [&] { return std::uint64_t{1} << term.value; };
  switch (term.op) {
    case Op::variable: effects.reads = 1U << term.value; break;
    case Op::assign: effects.writes = 1U << term.value; break;
    case Op::vanish: effects.writes = 1U << gone_variable; break;
    case Op::count:
    case Op::holds: effects.items_read = field(); break;
    case Op::give: effects.items_given = field(); break;
    case Op::spend: effects.items_spent = field(); break;
    case Op::publish: effects.topics = field(); break;
    case Op::send: effects.destinations = field(); break;
    default: break;
  }
  for (const Term& arg : term.args) effects |= effects_of(arg);
  return effects;
}

}  // namespace waydown
