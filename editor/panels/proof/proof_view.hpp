#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <vector>

#include "editor/model/proof/campaign_proofs.hpp"
#include "editor/model/workspace.hpp"
#include "editor/panels/map/camera.hpp"

namespace waydown::ui {

/// The proof of the level being edited, as the edit screen shows it. It adds the proof's actions.
class ProofView {
 public:
  explicit ProofView(editor::Workspace& workspace);

  /// Call it each frame before the rest, and again after anything that may have edited the level.
  void update();

  /// The verdict and the proof's buttons, on the current line.
  void draw_badge();
  /// The shortest path, the tiles that no play reaches and the steps of no return.
  void draw_overlays(ImDrawList& list, const Camera& camera) const;

  /// For the problems list; empty while it is proving.
  std::span<const Problem> findings() const { return rows_; }
  bool proving() const { return proof_.result() == nullptr; }
  const editor::CampaignProofs& campaign() const { return campaign_; }
  /// Plays a finding's moves in play mode.
  void watch(const Problem& finding);

 private:
  void add_actions();
  void play(const std::string& moves, const std::string& title);

  editor::Workspace& workspace_;
  editor::BackgroundProof proof_;
  editor::CampaignProofs campaign_;
  std::shared_ptr<const proof::Proof> listed_;  ///< what rows_ came from
  std::vector<Problem> rows_;
};

}  // namespace waydown::ui
