#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "editor/model/background.hpp"
#include "editor/model/project.hpp"
#include "editor/model/proof/background_proof.hpp"

namespace waydown::editor {

/// The verdict on each level of a project. The level being edited has a BackgroundProof of its own; the
/// others get quick proofs here, in the campaign's order, since a lesson reaches the levels after it.
class CampaignProofs {
 public:
  explicit CampaignProofs(std::function<void()> wake = {}) : prover_(std::move(wake)) {}

  /// Call it each frame. It also updates `current`, with what the earlier levels teach.
  void update(const Project& project, BackgroundProof& current);
  /// Null while that level is still to be proved.
  const proof::Proof* result(std::size_t level) const {
    return level < results_.size() ? results_[level] : nullptr;
  }

 private:
  struct Proved {
    std::uint64_t revision = 0;
    proof::Curriculum curriculum;
    std::shared_ptr<const proof::Proof> proof;
  };

  void read_lessons(const Project& project);
  void walk(const Project& project);
  void remember(Proved proved);
  void start(const Document& document, const proof::Curriculum& curriculum);

  std::vector<std::uint64_t> revisions_;
  std::size_t current_ = 0;
  std::map<std::uint64_t, proof::Curriculum> lessons_;  ///< of each revision alone
  proof::Curriculum first_;                             ///< before any level is passed
  std::optional<proof::Curriculum> for_current_;        ///< none until the earlier levels are proved
  std::vector<Proved> proved_;
  std::shared_ptr<const proof::Proof> last_of_current_;
  std::vector<const proof::Proof*> results_;
  std::optional<Proved> running_;
  Background<Proved> prover_;
};

}  // namespace waydown::editor
