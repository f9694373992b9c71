#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/teaching/curriculum.hpp"
#include "editor/model/background.hpp"
#include "editor/model/project.hpp"

namespace waydown::editor {

/// The project's curriculum. Each level is proved as if it came first, so a reordering needs no new proof.
class LiveCurriculum {
 public:
  explicit LiveCurriculum(std::function<void()> wake = {}) : prover_(std::move(wake)) {}

  /// Call it each frame in which it is shown.
  void update(const Project& project);
  const teaching::Course& course() const { return course_; }
  const std::vector<teaching::MechanicRow>& rows() const { return rows_; }
  bool proving(std::size_t level) const { return !proofs_.contains(revisions_[level]); }
  bool proving() const;

  /// Whether some proof stopped short, and the full budget might finish it.
  bool can_search_further() const;
  void search_further();

 private:
  using Proofs = std::map<std::uint64_t, std::shared_ptr<const proof::Proof>>;

  void prove_the_rest(bool in_full);
  void tabulate();

  std::vector<std::uint64_t> revisions_;
  teaching::Course course_;
  std::set<std::string> taught_;
  Proofs proofs_;
  bool in_full_ = false;
  std::vector<teaching::MechanicRow> rows_;
  Background<Proofs> prover_;
};

}  // namespace waydown::editor
