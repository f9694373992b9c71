#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/proof/commands/diagram_proof.hpp"
#include "core/proof/search/search.hpp"

namespace waydown::proof {

/// Answers questions about one level, trying the cheap methods before the dear ones.
class Decider {
 public:
  /// The first three questions are these.
  static constexpr std::uint32_t win = 0;
  static constexpr std::uint32_t loop = 1;
  static constexpr std::uint32_t softlock = 2;

  Decider(const Model& model, Wanderers wanderers, Questions questions, const Options& options,
          Budget& budget);

  void decide();
  void shorten(std::size_t most_states);

  const Questions& questions() const { return questions_; }
  /// It shows every question but those that only ask whether an object ever fires.
  Machine& machine() { return machine_; }
  bool is_undecided(const Question& question) const;
  std::size_t states() const;

  /// Where the player can stand, if that is known.
  const std::optional<SpotSet>& reached() const { return reached_; }
  /// For a softlock that was found: where the player can get to after its moves, and the steps of no return.
  std::optional<SpotSet> spots_open_when_stuck();
  const Indexes& no_return() const { return no_return_; }
  /// Whether a win is still open after moves that leave the level going on, if that is known.
  std::optional<bool> is_hopeful_after(std::string_view moves, const Word* state);

  /// Of the search that grew largest: its slice, and the bits of it that play changed.
  std::pair<const Slice*, std::vector<Word>> growth() const;
  /// The same questions with the wanderers calm, if there are any and this one got no quick answer.
  Decider* calm() { return calm_.get(); }

 private:
  bool has_open_questions() const;
  bool must_go_on() const;
  std::size_t small_search() const;
  void answer_from_start();
  void search(std::size_t states);
  void hunt_firings(std::size_t states, bool one_by_one);
  std::unique_ptr<DiagramProof> make_diagram(const Dependencies& dependencies, bool with_firings);
  void use_diagram(bool with_firings);
  void answer_by_diagram(std::uint32_t index);
  void reuse_win(const std::string& moves);
  std::optional<std::string> play_for(std::uint32_t index);
  void bound_wanderers();
  void carry_over_from_calm();
  void note_firings(Machine& machine, std::string_view moves);

  const Model& model_;
  Wanderers wanderers_;
  Questions questions_;
  const Options& options_;
  Budget& budget_;
  Dependencies dependencies_;
  Machine machine_;
  Search search_;
  bool has_wanderers_ = false;
  /// With wanderers it is that of Wanderers::anywhere, and shows only what cannot happen.
  std::unique_ptr<DiagramProof> diagram_;
  bool diagram_knows_stuck_ = false;
  double diagram_states_ = 0;
  std::optional<SpotSet> reached_;
  Indexes no_return_;
  std::optional<Slice> hunted_slice_;
  std::vector<Word> hunted_bits_;
  std::optional<Budget> calm_budget_;
  std::unique_ptr<Decider> calm_;
};

}  // namespace waydown::proof
