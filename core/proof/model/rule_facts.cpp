#include "core/proof/model/rule_facts.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace waydown::proof {
namespace {

/// A test on the way to a statement, and how it must come out.
struct Gate {
  const Term* test;
  bool wanted;
  bool is_certain;  ///< false if the other outcome only may stop the rules
};

/// Where a statement stands.
struct Setting {
  std::vector<Gate> gates;
  std::vector<const Term*> companions;  ///< statements that run whenever it does, itself included
};

void list_statements(const Program& program, const Term& sequence, Statement where, Setting setting,
                     std::vector<Statement>& statements, std::vector<Setting>& settings) {
  for (std::size_t i = 0; i < sequence.args.size(); ++i) {
    const Term& term = sequence.args[i];
    if (term.op == Op::when) {
      Setting inside = setting;
      inside.gates.push_back({&term.args[0], true, true});
      list_statements(program, term.args[1], where, inside, statements, settings);
      const bool stops = std::ranges::count(term.args[1].args, Op::stop, &Term::op) > 0;
      if (stops) setting.gates.push_back({&term.args[0], false, true});
      if (!stops && term.uses(Op::stop)) setting.gates.push_back({&term, false, false});
      continue;
    }
    setting.companions.push_back(&term);
    where.term = &term;
    where.depends_on = effects_of(term);
    for (const Gate& gate : setting.gates) where.depends_on |= effects_of(*gate.test);
    if (where.depends_on.uses(Op::local)) where.depends_on = program.effects;
    statements.push_back(where);
    settings.push_back(setting);
    for (std::size_t later = i + 1; later < sequence.args.size() && !sequence.args[later].uses(Op::stop);
         ++later) {
      settings.back().companions.push_back(&sequence.args[later]);
    }
  }
}

std::optional<int> constant_of(const Term& statement, const Variant& variant) {
  if (statement.op == Op::vanish) return 1;
  if (statement.op != Op::assign || !statement.args[0].is_number()) return std::nullopt;
  return std::clamp(statement.args[0].value, 0, variant.variables[statement.value].most);
}

bool is_same(const Term& a, const Term& b) {
  return a.op == b.op && a.value == b.value && std::ranges::equal(a.args, b.args, is_same);
}

/// Whether a test must come out this way while one variable has one value.
bool is_forced(const Term& test, bool outcome, int slot, int value) {
  if (test.op == Op::logical_not) return is_forced(test.args[0], !outcome, slot, value);
  if (test.op == (outcome ? Op::logical_or : Op::logical_and)) {
    return is_forced(test.args[0], outcome, slot, value) || is_forced(test.args[1], outcome, slot, value);
  }
  const bool as_flag = test.op == Op::not_equal && test.args[1].is_nothing();
  const Term& read = as_flag ? test.args[0] : test;
  return read.op == Op::variable && read.value == slot && (value != 0) == outcome;
}

bool shuts_itself_off(const Setting& setting, const Variant& variant, std::uint32_t one_way) {
  return std::ranges::any_of(setting.companions, [&](const Term* companion) {
    if (companion->op != Op::assign) return companion->op == Op::vanish;
    const std::optional<int> value = constant_of(*companion, variant);
    return (one_way >> companion->value & 1U) != 0 &&
           std::ranges::any_of(setting.gates, [&](const Gate& gate) {
             return gate.is_certain && is_forced(*gate.test, !gate.wanted, companion->value, *value);
           });
  });
}

/// Tries a refusal that reads one variable, the step and whether one item is held.
struct RefusalTrial {
  int variable = 0;
  bool holds = false;
  int step = 0;

  int read(const Term& term) const {
    return term.op == Op::variable ? variable : term.op == Op::step ? step : holds;
  }
};

bool reads_only(const Term& term, std::initializer_list<Op> ops) {
  return (term.op <= Op::max || std::ranges::count(ops, term.op) > 0) &&
         std::ranges::all_of(term.args, [&](const Term& arg) { return reads_only(arg, ops); });
}

/// The variable changes only once the player has been let in. So it is enough that it makes no difference
/// whenever the player holds what could have let them in.
bool forgets_safely(const Variant& variant, const std::vector<Statement>& statements) {
  constexpr int most_values = 64;
  constexpr int steps = 5;
  const Program& refuses = variant.on(Hook::refuses);
  if (!std::has_single_bit(refuses.effects.reads) || std::popcount(refuses.effects.items_read) > 1)
    return false;
  const int slot = std::countr_zero(refuses.effects.reads);
  const VariableSlot& range = variant.variables[slot];
  if (slot < first_own_variable || variant.greets || range.most > most_values ||
      !reads_only(refuses.body, {Op::variable, Op::step, Op::holds})) {
    return false;
  }
  for (const Statement& statement : statements) {
    if (statement.written() == slot && statement.hook != Hook::stepped) return false;
  }
  const auto refused = [&](RefusalTrial trial) { return evaluate(refuses.body, trial) != 0; };
  bool let_in = false;
  for (const bool holds : {false, true}) {
    for (int step = 0; step < steps; ++step) let_in = let_in || !refused({range.first, holds, step});
    for (int step = 0; step < steps && let_in; ++step) {
      for (int value = 0; value <= range.most; ++value) {
        if (refused({value, holds, step}) != refused({range.first, holds, step})) return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<int> Statement::written() const {
  if (term->op == Op::vanish) return gone_variable;
  return term->op == Op::assign ? std::optional(term->value) : std::nullopt;
}

RuleFacts::RuleFacts(const Variant& variant) {
  std::vector<Setting> settings;
  for (std::size_t index = 0; index < variant.hooks.size(); ++index) {
    const Program& program = variant.hooks[index];
    const auto hook = static_cast<Hook>(index);
    if (!is_test(hook)) list_statements(program, program.body, {.hook = hook}, {}, statements, settings);
  }
  for (std::size_t index = 0; index < variant.actions.size(); ++index) {
    const Program& program = variant.actions[index];
    list_statements(program, program.body, {.action = static_cast<int>(index)}, {}, statements, settings);
  }

  // Weighing sets `down`, and no rule shows that.
  constexpr std::uint32_t by_rules_alone = ~(1U << down_variable);
  one_way = touch_latches = by_rules_alone;
  for (Statement& statement : statements) statement.latches = by_rules_alone;
  std::array<std::optional<int>, max_variables> only_value;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const std::optional<int> slot = statements[i].written();
    if (!slot) continue;
    const std::uint32_t others = ~(1U << *slot);
    const std::optional<int> value = constant_of(*statements[i].term, variant);
    if (!value || only_value[*slot].value_or(*value) != *value) one_way &= others;
    only_value[*slot] = value;
    if (value == variant.variables[*slot].first) continue;
    if (variant.greets || !statements[i].is_in({Hook::stepped, Hook::bumped})) touch_latches &= others;
    for (Statement& statement : statements) {
      const auto is_like_it = [&](const Term* term) { return is_same(*term, *statement.term); };
      if (std::ranges::none_of(settings[i].companions, is_like_it)) statement.latches &= others;
    }
  }
  for (std::size_t i = 0; i < statements.size(); ++i) {
    statements[i].runs_once = shuts_itself_off(settings[i], variant, one_way);
  }
  refusal_needs_no_memory = forgets_safely(variant, statements);
}

}  // namespace waydown::proof
