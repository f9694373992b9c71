#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/proof/model/board.hpp"
#include "core/proof/model/rule_facts.hpp"

namespace waydown::proof {

using play::Instance;
using play::ItemId;
using play::no_variable;
using play::TopicId;
using play::VariableId;
using play::Wire;

/// A level as a proof sees it: all of its state but the player's tile is numbered variables.
class Model {
 public:
  Model(const Level& level, Budget& budget);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const std::vector<Instance>& instances() const { return compiled.instances; }
  const RuleFacts& facts_of(const Instance& instance) const { return *facts_[instance.index]; }

  VariableId position_of(const Instance& instance) const { return positions_[instance.index]; }
  VariableId loose_of(ItemId item) const { return first_item_ + item * 2; }
  VariableId kept_of(ItemId item) const { return first_item_ + item * 2 + 1; }
  int packed(Tile tile) const { return tile.y << x_bits_ | tile.x; }
  Tile unpacked(int position) const { return {position & ((1 << x_bits_) - 1), position >> x_bits_}; }

  /// The topic that a statement publishes, or no_topic.
  TopicId topic_of(const Instance& instance, const Statement& statement) const;

  const play::CompiledLevel compiled;
  const Board board;
  std::vector<play::VariableRange> variables;  ///< the compiled level's come first
  VariableId treasure = 0;
  VariableId health = 0;
  /// Never set in play. Once it is, only what kills at one blow hurts: being stuck is judged that way.
  /// It is the last variable.
  VariableId mercy = 0;
  /// False when no turn can be an event loop.
  bool may_loop = true;

 private:
  VariableId add_variable(int first, int most);
  void size_pockets();

  int x_bits_;
  std::unordered_map<const Variant*, RuleFacts> facts_by_variant_;
  std::vector<const RuleFacts*> facts_;
  std::vector<VariableId> positions_;
  VariableId first_item_ = 0;
};

/// It moves by itself, as time passes.
inline bool wanders(const Instance& instance) {
  return instance.placed() && instance.on(Hook::ticked).effects.moves();
}

/// Whether counting leaves it open that one turn passes the limits of an event loop.
bool could_loop(const Model& model);

}  // namespace waydown::proof
