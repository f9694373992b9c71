#include <fmt/format.h>
#include <imgui.h>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "editor/model/debug/table_export.hpp"
#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/widgets/icons.hpp"

namespace waydown::ui {
namespace {

class DebugActions {
 public:
  DebugActions(DebugContext& context, editor::Mode mode)
      : context_(context), debugger_(context.debugger), mode_(mode) {}

  void add_steps(const std::string& name, editor::Stride stride, const std::string& key,
                 const std::string& hint) {
    add_move({.id = "next_" + name,
              .label = "Next " + name,
              .group = 1,
              .shortcuts = {key},
              .icon = icon::chevron_right,
              .hint = hint},
             1, [&debugger = debugger_, stride] { debugger.step(stride, 1); });
    add_move({.id = "previous_" + name,
              .label = "Previous " + name,
              .group = 1,
              .shortcuts = {"Shift+" + key},
              .icon = icon::chevron_left,
              .hint = hint},
             -1, [&debugger = debugger_, stride] { debugger.step(stride, -1); });
  }

  void add_jumps() {
    editor::Debugger& debugger = debugger_;
    add_move({.id = "start",
              .label = "Go to the start",
              .group = 2,
              .shortcuts = {"Ctrl+Home"},
              .icon = icon::fast_backward},
             -1, [&debugger] { debugger.seek(0); });
    add_move({.id = "end",
              .label = "Go to the end",
              .group = 2,
              .shortcuts = {"Ctrl+End"},
              .icon = icon::fast_forward},
             1, [&debugger] { debugger.seek(trace::none); });
    add_move({.id = "next_hit",
              .label = "Run to the next breakpoint",
              .group = 3,
              .shortcuts = {"F9"},
              .icon = icon::forward},
             1, [&debugger] { debugger.run_to_breakpoint(1); });
    add_move({.id = "previous_hit",
              .label = "Run back to a breakpoint",
              .group = 3,
              .shortcuts = {"Shift+F9"},
              .icon = icon::backward},
             -1, [&debugger] { debugger.run_to_breakpoint(-1); });
    add({.id = "break_on_ghosts",
         .label = "Break when a ghost is called",
         .group = 3,
         .shortcuts = {"F10"},
         .icon = icon::circle_outline,
         .hint = "On any topic, muted or not.",
         .checked = [&debugger] { return debugger.has_breakpoint({editor::Breakpoint::On::ghost_delivery}); },
         .run = [&debugger] { debugger.toggle_breakpoint({editor::Breakpoint::On::ghost_delivery}); }});
  }

  void add_exports(const std::string& name, editor::TableFormat format) {
    DebugContext& context = context_;
    const std::string ending = lower_case(name);
    const auto has_rows = [&context] { return !context.trace().subs.empty(); };
    add({.id = "copy_" + ending,
         .label = "Copy subscribers as " + name,
         .group = 4,
         .icon = icon::copy,
         .enabled = has_rows,
         .run = [&context, format] {
           ImGui::SetClipboardText(table_text(context, format).c_str());
           context.workspace.notify(editor::Tone::success, "Copied the subscriber table.");
         }});
    add({.id = "export_" + ending,
         .label = "Export subscribers as " + name + "\u2026",
         .group = 4,
         .icon = icon::download,
         .enabled = has_rows,
         .run = [&context, format, ending] { export_table(context, format, "." + ending); }});
  }

  void add(editor::Action action) {
    action.id = context_.action(action.id);
    action.menu = "Debug";
    action.modes = {mode_};
    context_.workspace.actions.add(std::move(action));
  }

 private:
  void add_move(editor::Action action, int direction, std::function<void()> run) {
    action.repeats = true;
    action.enabled = [&debugger = debugger_, direction] {
      return direction > 0 ? !debugger.at_end() : debugger.cursor() > 0;
    };
    action.run = std::move(run);
    add(std::move(action));
  }

  static std::string table_text(const DebugContext& context, editor::TableFormat format) {
    editor::SubscriberTable& table = context.views().subscribers;
    table.update(context.trace(), context.cursor());
    return export_subscriptions(context.trace(), context.cursor(), table.subscriptions(context.trace()),
                                format);
  }

  static void export_table(DebugContext& context, editor::TableFormat format, const std::string& ending) {
    // Without a byte order mark, spreadsheets read a CSV file in a local code page.
    std::string text =
        (format == editor::TableFormat::csv ? "\xEF\xBB\xBF" : "") + table_text(context, format);
    const auto save = [&workspace = context.workspace, text = std::move(text)](const Path& file) {
      if (const Result<> saved = save_file(file, text); !saved) return workspace.report(saved.error());
      workspace.notify(editor::Tone::success, fmt::format("Exported {}.", to_utf8(file.filename())));
    };
    context.workspace.choose_file({.purpose = editor::FileRequest::Purpose::save,
                                   .title = "Export subscribers",
                                   .endings = {ending},
                                   .suggestion = "subscribers" + ending,
                                   .chosen = save});
  }

  DebugContext& context_;
  editor::Debugger& debugger_;
  editor::Mode mode_;
};

}  // namespace

void DebugContext::open_source(const editor::Excerpt& excerpt) {
  const std::string command =
      trim(editor_command()).empty() ? editor::default_editor_command() : editor_command();
  const std::vector<std::string> arguments = editor::editor_arguments(command, excerpt);
  if (!arguments.empty()) {
    const Result<> started = system::start_program(arguments);
    if (started) return;
    workspace.report(started.error());
  }
  choosing_editor = true;
  waiting_for_editor = excerpt;
}

void add_debug_actions(DebugContext& context, editor::Mode mode) {
  DebugActions actions(context, mode);
  actions.add_steps("turn", editor::Stride::turn, "F6",
                    "In a trace with no turns, this steps by level change.");
  actions.add_steps("event", editor::Stride::event, "F7", "Muted topics are passed over.");
  actions.add_steps("delivery", editor::Stride::delivery, "F8", "One call of one handler.");
  actions.add_jumps();
  actions.add_exports("CSV", editor::TableFormat::csv);
  actions.add_exports("JSON", editor::TableFormat::json);
  actions.add({.id = "choose_editor",
               .label = "Choose the source editor\u2026",
               .group = 5,
               .icon = icon::code,
               .run = [&context] { context.choosing_editor = true; }});
}

}  // namespace waydown::ui
