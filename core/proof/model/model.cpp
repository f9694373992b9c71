#include "core/proof/model/model.hpp"

#include <algorithm>
#include <bit>

namespace waydown::proof {

Model::Model(const Level& level, Budget& budget)
    : compiled(level),
      board(compiled, budget),
      variables(compiled.variables),
      x_bits_(std::bit_width(static_cast<unsigned>(level.width - 1))) {
  const int last_tile = packed({level.width - 1, level.height - 1});
  for (const Instance& instance : instances()) {
    facts_.push_back(&facts_by_variant_.try_emplace(instance.variant, *instance.variant).first->second);
    positions_.push_back(instance.moves() ? add_variable(packed(instance.home.corner()), last_tile)
                                          : no_variable);
  }
  first_item_ = static_cast<VariableId>(variables.size());
  variables.resize(variables.size() + compiled.items.size() * 2, {0, 0});
  treasure = add_variable(0, 0);
  health = add_variable(level.health, level.health);
  mercy = add_variable(0, 0);
  size_pockets();
  may_loop = could_loop(*this);
}

VariableId Model::add_variable(int first, int most) {
  variables.push_back({first, most});
  return static_cast<VariableId>(variables.size() - 1);
}

void Model::size_pockets() {
  const auto widen = [this](VariableId pocket, int amount, bool is_all) {
    int& most = variables[pocket].most;
    most =
        is_all ? std::min(arithmetic(Op::add, most, amount), compiled.most_carried) : compiled.most_carried;
  };
  for (const Instance& instance : instances()) {
    for (const Statement& statement : facts_of(instance).statements) {
      const Term& term = *statement.term;
      if (term.op == Op::hurt && (!term.args[0].is_number() || term.args[0].value < compiled.level.health)) {
        variables[mercy].most = 1;
      }
      if (term.op == Op::give_treasure)
        widen(treasure, term.args[0].value, statement.runs_once && term.args[0].is_number());
      if (term.op != Op::give) continue;
      const ItemId item = compiled.operand(instance, term.value);
      if (!term.args[0].is_nothing()) variables[kept_of(item)].most = 1;
      if (!term.args[0].is_number() || term.args[0].value == 0) widen(loose_of(item), 1, statement.runs_once);
    }
  }
}

TopicId Model::topic_of(const Instance& instance, const Statement& statement) const {
  if (statement.term->op == Op::fire) return instance.publishes;
  return statement.term->op == Op::publish ? compiled.operand(instance, statement.term->value)
                                           : play::no_topic;
}

}  // namespace waydown::proof
