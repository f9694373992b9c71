#include "core/proof/model/slice.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace waydown::proof {
namespace {

using Links = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

void index_links(const Links& links, std::size_t nodes, Indexes& first, Indexes& targets) {
  first.assign(nodes + 1, 0);
  for (const auto& [from, to] : links) ++first[from];
  std::partial_sum(first.begin(), first.end(), first.begin());
  targets.resize(links.size());
  for (const auto& [from, to] : links) targets[--first[from]] = to;
}

bool is_ghost(const Instance& instance, Wanderers wanderers) {
  return wanderers == Wanderers::calm && wanders(instance) && instance.publishes == play::no_topic &&
         !instance.variant->effects.uses(Op::vanish);
}

constexpr std::uint32_t presence = 1U << hidden_variable | 1U << gone_variable;

}  // namespace

/// Links each node to all that must be right for it to be right.
class Dependencies::Builder {
 public:
  explicit Builder(const Dependencies& nodes) : nodes_(nodes), model_(nodes.model_) {}

  Links run() {
    for (const Instance& instance : model_.instances()) {
      self_ = &instance;
      facts_ = &model_.facts_of(instance);
      can_be_swallowed_ = instance.variant->heavy && model_.compiled.effects.uses(Op::swallow);
      if (!is_ghost(instance, nodes_.wanderers_)) link_tests();
      link_wires();
      for (const Statement& statement : facts_->statements) link_effect(statement);
    }
    for (ItemId item = 0; item < model_.compiled.items.size(); ++item)
      link(model_.loose_of(item), model_.kept_of(item));
    if (model_.compiled.effects.uses(Op::hurt)) link(nodes_.play_, model_.health);
    link(model_.health, model_.mercy);
    return std::move(links_);
  }

 private:
  void link(Node from, Node to) {
    if (from != no_variable && to != no_variable) links_.emplace_back(from, to);
  }
  Node mark_node(Deed deed) const { return nodes_.marks_ + mark_of(deed, self_->index); }

  void link_variables(Node node, std::uint32_t slots, std::uint32_t latches = 0) {
    if (can_be_swallowed_) latches &= ~(1U << gone_variable);
    for (slots &= ~latches; slots != 0; slots &= slots - 1)
      link(node, self_->variable(std::countr_zero(slots)));
  }

  void link_on_board(Node node, std::uint32_t latches = 0) {
    link(node, nodes_.on_board_ + self_->index);
    link(node, model_.position_of(*self_));
    link_variables(node, presence, latches);
  }

  /// False if it reads nothing but latches.
  bool link_reads(Node node, const Effects& reads, std::uint32_t latches = 0) {
    const std::size_t before = links_.size();
    link_variables(node, reads.reads, latches);
    for (std::uint64_t fields = reads.items_read; fields != 0; fields &= fields - 1) {
      link(node, model_.loose_of(model_.compiled.operand(*self_, std::countr_zero(fields))));
    }
    const bool looks_round = uses_any(reads, {Op::can_move, Op::move, Op::go_home});
    const bool asks_place = looks_round || uses_any(reads, {Op::x, Op::y, Op::player_here, Op::crate_here,
                                                            Op::shove, Op::swallow});
    if (looks_round) link(node, nodes_.obstacles_);
    if (asks_place) link(node, model_.position_of(*self_));
    if (reads.uses(Op::crate_here)) link(node, nodes_.loads_);
    if (reads.uses(Op::player_health)) link(node, model_.health);
    if (reads.uses(Op::treasure)) link(node, model_.treasure);
    return links_.size() > before || asks_place || uses_any(reads, {Op::player_x, Op::player_y});
  }

  bool asks_only_for_kept(const Effects& reads) const {
    if (reads.items_read == 0) return true;
    const ItemId item = model_.compiled.operand(*self_, std::countr_zero(reads.items_read));
    return model_.variables[model_.loose_of(item)].most == 0;
  }

  void link_tests() {
    if (const Program& refuses = self_->on(Hook::refuses)) {
      const bool forgets = facts_->refusal_needs_no_memory && asks_only_for_kept(refuses.effects);
      link_on_board(nodes_.play_);
      link_reads(nodes_.play_, refuses.effects, forgets ? refuses.effects.reads : 0);
    }
    if (const Program& obstacle = self_->on(Hook::obstacle)) {
      link_on_board(nodes_.obstacles_);
      link_reads(nodes_.obstacles_, obstacle.effects);
    }
    if (self_->variant->heavy) link_on_board(nodes_.loads_);
    if (can_be_swallowed_) {
      link(self_->variable(gone_variable), nodes_.swallowing_);
      link_on_board(self_->variable(gone_variable));
    }
    if (self_->variant->is_sensor()) {
      link_on_board(self_->variable(down_variable));
      link_reads(self_->variable(down_variable), self_->on(Hook::pressed_when).effects);
    }
    link_on_board(mark_node(Deed::touched), facts_->touch_latches);
  }

  Node wire_node(const Wire& wire) const {
    return nodes_.wires_ + static_cast<Node>(&wire - model_.compiled.wires.data());
  }

  void link_wires() {
    for (const Wire& wire : model_.compiled.wires_of(*self_)) {
      link(wire.spent, wire_node(wire));
      link(wire_node(wire), nodes_.topic_node(wire.topic, Times::first));
      if (wire.spent != no_variable) link_variables(wire.spent, 1U << gone_variable);
    }
  }

  /// With Times::first, only the statement's first run must come at the right time. What only that run
  /// changes can then be forgotten, and so can the repeats of a topic that sets it off whenever it comes.
  void link_statement(Node node, const Statement& statement, Times times) {
    if (statement.is_in({Hook::stepped, Hook::bumped, Hook::left}) && is_ghost(*self_, nodes_.wanderers_))
      return;
    const std::uint32_t latches = times == Times::first ? statement.latches : 0;
    const bool conditional = link_reads(node, statement.depends_on, latches);
    // In the middle of a chain of events, a latch may be all that ends the chain.
    const bool relays = node >= nodes_.topics_ && node < nodes_.wires_ &&
                        (!statement.hook || statement.is_in({Hook::pressed, Hook::released}));
    if (relays) link_variables(node, statement.depends_on.reads | 1U << gone_variable);
    if (statement.hook == Hook::ticked) {
      link(node, nodes_.ticks_ + self_->index);
      link_variables(node, presence, latches);
    } else if (statement.hook) {
      link_on_board(node, latches);
      if (statement.is_in({Hook::pressed, Hook::released})) link(node, self_->variable(down_variable));
    }
    for (const Wire& wire : model_.compiled.wires_of(*self_)) {
      if (statement.hook || wire.action != statement.action) continue;
      const bool may_be_hidden = wire.needs_showing && self_->variable(hidden_variable) != no_variable;
      const bool first_is_all = times == Times::first && !conditional && !may_be_hidden;
      link(node, wire_node(wire));
      link_variables(node, wire.needs_showing ? presence : 1U << gone_variable, latches);
      if (!first_is_all || relays) link(node, wire.spent);
      if (!first_is_all && wire.spent == no_variable) link(node, nodes_.topic_node(wire.topic, Times::every));
    }
  }

  void link_effect(const Statement& statement) {
    const Term& term = *statement.term;
    const auto needed_by = [&](Node node, Times times = Times::every) {
      link_statement(node, statement, times);
    };
    if (const TopicId topic = model_.topic_of(*self_, statement); topic != play::no_topic) {
      for (const Times times : {Times::first, Times::every})
        needed_by(nodes_.topic_node(topic, times), times);
    }
    if (const std::optional<int> slot = statement.written()) {
      return needed_by(self_->variable(*slot),
                       (facts_->one_way >> *slot & 1U) != 0 ? Times::first : Times::every);
    }
    switch (term.op) {
      case Op::fire:
        needed_by(mark_node(Deed::fired), Times::first);
        if (!self_->variant->says_done) needed_by(mark_node(Deed::done), Times::first);
        return;
      case Op::done: return needed_by(mark_node(Deed::done), Times::first);
      case Op::give:
      case Op::spend: return link_item(statement);
      case Op::give_treasure:
      case Op::spend_treasure: return needed_by(model_.treasure);
      case Op::hurt:
      case Op::heal: return needed_by(model_.health);
      case Op::win: return needed_by(nodes_.play_, Times::first);
      case Op::swallow: return needed_by(nodes_.swallowing_);
      case Op::move:
      case Op::shove:
      case Op::go_home:
        if (nodes_.wanderers_ == Wanderers::real || !wanders(*self_)) needed_by(model_.position_of(*self_));
        return;
      case Op::publish:
      case Op::let:
      case Op::stop:
      case Op::say:
      case Op::say_text:
      case Op::tell:
      case Op::remember: return;
      // Sending the player, and any effect that is not known here, always matters.
      default: return needed_by(nodes_.play_);
    }
  }

  void link_item(const Statement& statement) {
    const Term& term = *statement.term;
    const ItemId item = model_.compiled.operand(*self_, term.value);
    const bool always_kept = term.op == Op::give && term.args[0].is_number() && term.args[0].value != 0;
    if (always_kept) return link_statement(model_.kept_of(item), statement, Times::first);
    if (model_.variables[model_.loose_of(item)].most > 0)
      link_statement(model_.loose_of(item), statement, Times::every);
  }

  const Dependencies& nodes_;
  const Model& model_;
  Links links_;
  const Instance* self_ = nullptr;
  const RuleFacts* facts_ = nullptr;
  bool can_be_swallowed_ = false;
};

Dependencies::Dependencies(const Model& model, Wanderers wanderers)
    : model_(model),
      wanderers_(wanderers),
      topics_(model.variables.size()),
      wires_(topics_ + model.compiled.topics.size() * 2),
      ticks_(wires_ + model.compiled.wires.size()),
      on_board_(ticks_ + model.instances().size()),
      marks_(on_board_ + model.instances().size()),
      obstacles_(marks_ + mark_of(Deed::fired, model.instances().size())),
      loads_(obstacles_ + 1),
      swallowing_(loads_ + 1),
      play_(swallowing_ + 1),
      count_(play_ + 1) {
  Links links = Builder(*this).run();
  index_links(links, count_, first_, targets_);
  for (auto& [from, to] : links) std::swap(from, to);
  index_links(links, count_, first_user_, users_);
}

void Dependencies::follow(Node node, const Indexes& first, const Indexes& targets,
                          std::vector<bool>& found) const {
  if (found[node]) return;
  found[node] = true;
  for (Indexes waiting = {node}; !waiting.empty();) {
    const Node from = waiting.back();
    waiting.pop_back();
    for (std::uint32_t i = first[from]; i < first[from + 1]; ++i) {
      if (!found[targets[i]]) waiting.push_back(targets[i]);
      found[targets[i]] = true;
    }
  }
}

Slice Dependencies::slice_for(const Marks& needed, const Marks& welcome) const {
  if (model_.may_loop) {
    // Every delivery counts toward the limit of an event loop.
    Marks both = needed;
    both.insert(both.end(), welcome.begin(), welcome.end());
    return whole_level(both);
  }
  std::vector<bool> found(count_);
  follow(play_, first_, targets_, found);
  for (const Mark mark : needed) follow(marks_ + mark, first_, targets_, found);
  if (welcome.empty()) return slice_of(found);

  std::vector<bool> costly(count_);
  const auto costs = [&](Node node) {
    if (!found[node]) follow(node, first_user_, users_, costly);
  };
  for (VariableId variable = 0; variable < topics_; ++variable) {
    if (model_.variables[variable].most > 0) costs(variable);
  }
  for (Node tick = ticks_; tick < on_board_; ++tick) costs(tick);
  costs(topic_node(play::tick_topic, Times::first));
  for (const Mark mark : welcome) {
    if (!costly[marks_ + mark]) follow(marks_ + mark, first_, targets_, found);
  }
  return slice_of(found);
}

Slice Dependencies::whole_level(const Marks& shown) const {
  std::vector<bool> all(count_);
  std::fill_n(all.begin(), marks_, true);
  for (const Mark mark : shown) all[marks_ + mark] = true;
  Slice slice = slice_of(all);
  slice.is_whole = true;
  return slice;
}

Slice Dependencies::slice_of(const std::vector<bool>& needed) const {
  Slice slice{.model = &model_, .wanderers = wanderers_};
  std::vector<bool> kept(needed.begin(), needed.begin() + topics_);
  for (const Instance& instance : model_.instances()) {
    const bool stays = wanderers_ != Wanderers::real && wanders(instance);
    if (stays) kept[model_.position_of(instance)] = false;
    slice.on_board.push_back(needed[on_board_ + instance.index] && !is_ghost(instance, wanderers_));
    slice.ticks.push_back(needed[ticks_ + instance.index] && instance.on(Hook::ticked));
  }
  Packer packer;
  slice.player = packer.add(model_.board.size(), 0);
  for (VariableId variable = 0; variable < topics_; ++variable) {
    const auto [first, most] = model_.variables[variable];
    slice.cells.push_back(kept[variable] ? packer.add(most, first)
                                         : Cell{.first = static_cast<std::uint32_t>(first)});
  }
  slice.words = packer.words();
  slice.connected.assign(needed.begin() + wires_, needed.begin() + ticks_);
  slice.marks.assign(needed.begin() + marks_, needed.begin() + obstacles_);
  slice.marks[win_mark] = slice.marks[loop_mark] = 1;
  return slice;
}

}  // namespace waydown::proof
