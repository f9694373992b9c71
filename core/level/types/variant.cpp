#include "core/level/types/variant.hpp"

#include <algorithm>
#include <utility>

namespace waydown {
namespace {

struct NoHost {
  static int read(const Term& /*term*/) { return 0; }
};

/// Rewrites terms for one object, taking each variable outside `changing` to keep its first value.
class Specialiser {
 public:
  Specialiser(const Object& object, const std::vector<VariableSlot>& slots, std::uint32_t changing)
      : object_(object), slots_(slots), changing_(changing) {}

  Program program(const Term& term) {
    Term body{Op::sequence};
    if (term.op == Op::sequence) {
      append(term, body.args);
      while (!body.args.empty() && is_idle(body.args.back())) body.args.pop_back();
    } else {
      body = value(term);
    }
    const Effects effects = effects_of(body);
    return {std::move(body), effects};
  }

 private:
  bool is_constant(int variable) const { return (changing_ >> variable & 1U) == 0; }
  bool is_empty(int field) const { return number_of(object_, object_.type->fields[field]) == 0; }

  /// Whether the rules would do the same without it, when it comes last.
  static bool is_idle(const Term& statement) {
    if (statement.op == Op::when) return std::ranges::all_of(statement.args[1].args, is_idle);
    return statement.op == Op::stop || statement.op == Op::let;
  }

  Term value(const Term& term) {
    if (term.op == Op::field || term.op == Op::length) return Term::number(value_of(term, object_, {}));
    if (term.op == Op::variable && is_constant(term.value)) return Term::number(slots_[term.value].first);
    if ((term.op == Op::count || term.op == Op::holds) && is_empty(term.value)) return Term::number(0);
    Term made{term.op, term.value};
    for (const Term& arg : term.args) made.args.push_back(value(arg));
    if (made.op > Op::max && made.op != Op::letter) return made;
    if (std::ranges::all_of(made.args, &Term::is_number)) {
      NoHost none;
      return Term::number(made.op == Op::letter ? value_of(made, object_, {}) : evaluate(made, none));
    }
    if (made.op == Op::pick && made.args[0].is_number()) return made.args[made.args[0].value != 0 ? 1 : 2];
    return made.op == Op::logical_and || made.op == Op::logical_or ? shortened(std::move(made)) : made;
  }

  /// `and` or `or`, which may have one known side.
  static Term shortened(Term term) {
    const bool decisive = term.op == Op::logical_or;
    for (std::size_t side = 0; side < 2; ++side) {
      if (!term.args[side].is_number()) continue;
      if ((term.args[side].value != 0) == decisive) return Term::number(decisive ? 1 : 0);
      const Term& other = term.args[1 - side];
      const bool is_flag = (other.op >= Op::logical_not && other.op <= Op::logical_or) ||
                           (other.op >= Op::less && other.op <= Op::not_equal) || other.op == Op::holds;
      return is_flag ? other : Term{Op::not_equal, 0, {other, Term::number(0)}};
    }
    return term;
  }

  /// False when the rules end here for certain.
  bool append(const Term& sequence, std::vector<Term>& into) {
    for (const Term& statement : sequence.args) {
      if (statement.op == Op::stop) {
        into.push_back(statement);
        return false;
      }
      if (statement.op != Op::when) {
        if (Term made = value(statement); !does_nothing(made)) into.push_back(std::move(made));
        continue;
      }
      Term test = value(statement.args[0]);
      if (test.is_nothing()) continue;
      if (test.is_number()) {
        if (!append(statement.args[1], into)) return false;
        continue;
      }
      Term body{Op::sequence};
      append(statement.args[1], body.args);
      if (!body.args.empty()) into.push_back({Op::when, 0, {std::move(test), std::move(body)}});
    }
    return true;
  }

  bool does_nothing(const Term& effect) const {
    switch (effect.op) {
      case Op::assign: {
        const VariableSlot& slot = slots_[effect.value];
        const Term& to = effect.args[0];
        return slot.most == 0 || (is_constant(effect.value) && to.is_number() &&
                                  std::clamp(to.value, 0, slot.most) == slot.first);
      }
      case Op::publish:
      case Op::give:
      case Op::spend:
      case Op::say:
      case Op::send: return is_empty(effect.value);
      case Op::give_treasure:
      case Op::spend_treasure:
      case Op::hurt:
      case Op::heal: return effect.args[0].is_number() && effect.args[0].value <= 0;
      default: return false;
    }
  }

  const Object& object_;
  const std::vector<VariableSlot>& slots_;
  std::uint32_t changing_;
};

/// Empties the hooks that the game would never call.
void drop_uncalled_hooks(Variant& variant, bool placed) {
  const auto drop = [&](std::initializer_list<Hook> hooks) {
    for (const Hook hook : hooks) variant.hooks[static_cast<std::size_t>(hook)] = {};
  };
  if (!placed) drop({Hook::obstacle, Hook::pressed_when});
  if (!placed || !variant.touchable) drop({Hook::refuses, Hook::stepped, Hook::left});
  const Program& refuses = variant.on(Hook::refuses);
  if (refuses && refuses.body.is_number() && !variant.greets) drop({Hook::stepped});
  if (!refuses) drop({Hook::bumped});
  if (!variant.is_sensor()) drop({Hook::pressed, Hook::released});
}

void specialise(Variant& variant, const Object& object, std::uint32_t actions, bool placed,
                std::uint32_t changing) {
  const Type& type = *object.type;
  const VariableValues first = first_values(object);
  variant.touchable = value_of(type.touchable, object, first) != 0;
  variant.heavy = type.heavy && placed;
  variant.greets = type.greets;
  for (std::size_t i = 0; i < type.variables.size(); ++i) {
    variant.variables.push_back({first[i], std::max(value_of(type.variables[i].most, object, first), 0)});
  }
  for (const FieldDefinition& field : type.fields) {
    variant.routes.push_back(field.kind == FieldKind::route ? object.text(field.name) : std::string());
  }
  // Every variable is taken for a constant until some rule that can then run changes it.
  for (bool settled = false; !settled;) {
    Specialiser specialiser(object, variant.variables, changing);
    for (std::size_t i = 0; i < type.hooks.size(); ++i)
      variant.hooks[i] = specialiser.program(type.hooks[i].body);
    drop_uncalled_hooks(variant, placed);
    variant.actions.assign(type.actions.size(), {});
    for (std::size_t i = 0; i < type.actions.size(); ++i) {
      if ((actions >> i & 1U) != 0)
        variant.actions[i] = specialiser.program(type.rules(type.actions[i]).body);
    }
    variant.effects = {.writes = variant.is_sensor() ? 1U << down_variable : 0};
    for (const Program& program : variant.hooks) variant.effects |= program.effects;
    for (const Program& program : variant.actions) variant.effects |= program.effects;
    settled = (variant.effects.writes & ~changing) == 0;
    changing |= variant.effects.writes;
  }
  for (std::size_t i = 0; i < variant.variables.size(); ++i) {
    if ((changing >> i & 1U) != 0) variant.variables[i].offset = variant.variable_count++;
  }
  for (int field = 0; field < static_cast<int>(type.fields.size()); ++field) {
    if (variant.history_field < 0 && type.uses(Op::remember, field)) variant.history_field = field;
  }
}

template <class Value>
void append_bytes(std::string& key, const Value& value) {
  key.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

Variant* Variants::find(const Object& object, Use use, bool& is_new) {
  key_.clear();
  append_bytes(key_, reinterpret_cast<std::uintptr_t>(&*object.type));
  append_bytes(key_, use.actions);
  key_ += static_cast<char>((use.placed ? 1 : 0) + (use.swallowable ? 2 : 0) + (object.hidden ? 4 : 0));
  for (const FieldDefinition& field : object.type->fields) {
    append_bytes(key_, number_of(object, field));
    if (field.kind != FieldKind::route) continue;
    append_bytes(key_, object.text(field.name).size());
    key_ += object.text(field.name);
  }
  std::unique_ptr<Variant>& variant = made_[key_];
  is_new = variant == nullptr;
  if (is_new) {
    variant = std::make_unique<Variant>();
    specialise(*variant, object, use.actions, use.placed, use.swallowable ? 1U << gone_variable : 0);
  }
  return variant.get();
}

const Variant& Variants::of(const Object& object, bool swallowable) {
  Use use{.placed = object.place || !object.ring.empty(), .swallowable = swallowable};
  for (const Reaction& reaction : object.on) {
    if (const int action = object.type->action_index(reaction.action); action >= 0)
      use.actions |= 1U << action;
  }
  bool is_new = false;
  Variant& variant = *find(object, use, is_new);
  // Firing must not come to count as done merely because the action that says `done` has no wire.
  if (is_new) variant.says_done = with_any_wiring(object).says_done;
  return variant;
}

const Variant& Variants::with_any_wiring(const Object& object) {
  bool is_new = false;
  Variant& variant = *find(object, {.actions = ~0U, .placed = true}, is_new);
  variant.says_done = variant.effects.uses(Op::done);
  return variant;
}

}  // namespace waydown
