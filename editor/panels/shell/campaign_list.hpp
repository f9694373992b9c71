#pragma once

#include <cstdint>
#include <map>

#include "editor/model/proof/campaign_proofs.hpp"
#include "editor/model/workspace.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

/// The project's levels with thumbnails: open, add, reorder, remove and play.
class CampaignList {
 public:
  /// Fills the current ImGui window.
  void draw(editor::Workspace& workspace, const editor::CampaignProofs& proofs);

 private:
  struct Thumbnail {
    std::uint64_t revision = 0;
    float box_width = 0;
    Texture texture;
  };

  void draw_level(editor::Workspace& workspace, std::size_t index, const proof::Proof* proof);
  const Texture& thumbnail_of(const editor::Document& document);

  std::map<std::uint64_t, Thumbnail> thumbnails_;  // by the document's identity
  std::uint64_t scrolled_to_ = 0;
  std::function<void()> after_drawing_;  // a change to the list waits until it is no longer being walked
};

}  // namespace waydown::ui
