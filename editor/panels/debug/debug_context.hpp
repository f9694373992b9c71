#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "editor/model/debug/debugger.hpp"
#include "editor/model/debug/views.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// What the debugger's panels share.
struct DebugContext {
  editor::Workspace& workspace;
  editor::Debugger& debugger;
  std::string action_prefix;

  /// Requests from one panel to another.
  std::optional<trace::Finding> accepting;
  bool choosing_editor = false;
  std::optional<editor::Excerpt> waiting_for_editor;
  trace::Index expanded_finding = trace::none;
  bool reveal_finding = false;

  const trace::Trace& trace() const { return debugger.trace(); }
  trace::Cursor cursor() const { return debugger.cursor(); }
  editor::DebugViews& views() const { return debugger.views(); }
  std::string action(std::string_view name) const { return action_prefix + std::string(name); }

  std::string& editor_command() const { return workspace.settings.text("debug.editor"); }
  /// Opens the user's editor there, or asks which that is.
  void open_source(const editor::Excerpt& excerpt);
};

void add_debug_actions(DebugContext& context, editor::Mode mode);

}  // namespace waydown::ui
