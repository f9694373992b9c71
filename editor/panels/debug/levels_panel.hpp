#pragma once

#include <optional>

#include "editor/model/debug/level_change.hpp"
#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/debug/row_list.hpp"

namespace waydown::ui {

/// Before and after one level change: what ended, what rightly survived, what leaked and what was lost.
class LevelsPanel {
 public:
  void draw(DebugContext& context);

 private:
  enum class Fate { leaked, lost, ended, survived };

  void refresh(const DebugContext& context, std::size_t change);
  void draw_chooser(const trace::Trace& trace, std::size_t count);
  void draw_bars() const;
  Fate draw_fates();

  std::optional<std::size_t> chosen_;  ///< none keeps to the latest
  std::optional<Fate> fate_;           ///< none shows the most telling
  std::size_t shown_ = 0;
  trace::Cursor cursor_ = 0;
  unsigned generation_ = 0;
  editor::LevelChange change_;
  RowList list_;
};

}  // namespace waydown::ui
