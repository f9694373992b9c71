#pragma once

#include <cstdint>
#include <optional>

#include "editor/model/background.hpp"
#include "editor/model/proof/logic_diagram.hpp"
#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The lock-and-key graph of the level being edited, over the whole window. It adds its own action.
class LogicView {
 public:
  explicit LogicView(EditContext& context);
  void draw();

 private:
  void follow_level();
  void steer(ImVec2 corner, ImVec2 room);
  void paint(ImVec2 origin) const;
  void offer_targets(ImVec2 origin, bool hovered, bool clicked);

  EditContext& context_;
  bool open_ = false;
  std::uint64_t revision_ = 0;
  std::optional<proof::LockGraph> graph_;
  editor::LogicDiagram diagram_;
  float zoom_ = 0;  ///< 0 until it is fitted
  ImVec2 pan_;
  bool dragged_ = false;
  editor::Background<proof::LockGraph> prover_;
};

}  // namespace waydown::ui
