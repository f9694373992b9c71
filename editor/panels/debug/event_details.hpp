#pragma once

#include <vector>

#include "editor/model/debug/causes.hpp"
#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/debug/row_list.hpp"

namespace waydown::ui {

/// One event's payload and causal tree, and why nobody heard it if nobody did.
class EventDetails {
 public:
  void draw(DebugContext& context, trace::Index event);

 private:
  void refresh(const DebugContext& context, trace::Index event);
  void draw_silence(DebugContext& context) const;

  trace::Index event_ = trace::none;
  trace::Cursor cursor_ = 0;
  unsigned generation_ = 0;
  editor::CausalTree tree_;
  std::vector<editor::Silence> silence_;
  RowList list_;
};

}  // namespace waydown::ui
