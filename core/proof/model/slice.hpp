#pragma once

#include <cstdint>
#include <vector>

#include "core/proof/model/cell.hpp"
#include "core/proof/model/model.hpp"

namespace waydown::proof {

/// What is made of the objects that move by themselves.
enum class Wanderers : std::uint8_t {
  real,
  /// They stay at home, and are not even in the way unless they publish or can vanish.
  calm,
  /// Each may be anywhere at any time, which allows every real play and more. Only for learning commands.
  anywhere
};

/// The part of a level that can matter to some marks. For any moves, the rules give the same steps, the same
/// ending and the same first time for each of those marks on a slice as on the whole level. All other
/// variables are forgotten, so that plays which differ only in them are one state.
struct Slice {
  bool keeps(VariableId variable) const { return variable != no_variable && cells[variable].mask != 0; }
  bool shows(const Question& question) const {
    const auto shown = [this](Mark mark) { return marks[mark] != 0; };
    return std::ranges::all_of(question.goal, shown) && std::ranges::all_of(question.avoid, shown);
  }

  const Model* model = nullptr;
  Wanderers wanderers = Wanderers::real;
  bool is_whole = false;
  Cell player;              ///< holds a Spot
  std::vector<Cell> cells;  ///< by variable
  std::size_t words = 0;
  std::vector<std::uint8_t> marks;     ///< by mark: whether it is shown
  std::vector<std::uint8_t> on_board;  ///< by object: whether it is met, weighed or in the way
  std::vector<bool> ticks;             ///< by object
  std::vector<bool> connected;         ///< by wire
};

/// What depends on what in a level, from the effects of its rules alone.
class Dependencies {
 public:
  Dependencies(const Model& model, Wanderers wanderers);

  /// For the marks in `needed`, and for those in `welcome` that cost no more state.
  Slice slice_for(const Marks& needed, const Marks& welcome = {}) const;
  /// With no variable forgotten.
  Slice whole_level(const Marks& shown) const;

 private:
  class Builder;
  using Node = std::uint32_t;
  enum class Times : std::uint8_t { first, every };

  Node topic_node(TopicId topic, Times times) const { return topics_ + topic * 2 + static_cast<Node>(times); }
  void follow(Node node, const Indexes& first, const Indexes& targets, std::vector<bool>& found) const;
  Slice slice_of(const std::vector<bool>& needed) const;

  const Model& model_;
  Wanderers wanderers_;
  // The nodes are the variables, and then these ranges and single nodes.
  Node topics_, wires_, ticks_, on_board_, marks_, obstacles_, loads_, swallowing_, play_, count_;
  Indexes first_, targets_;     ///< what each node needs
  Indexes first_user_, users_;  ///< and the other way round
};

}  // namespace waydown::proof
