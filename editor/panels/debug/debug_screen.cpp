#include "editor/panels/debug/debug_screen.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "core/base/text.hpp"
#include "editor/model/debug/attachment.hpp"
#include "editor/model/debug/views.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/panels/debug/file_alarm.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

class DebugScreen final : public Screen {
 public:
  explicit DebugScreen(editor::Workspace& workspace)
      : workspace_(workspace), panels_(workspace, debugger_, editor::Mode::debug) {
    workspace.openers[editor::FileKind::trace] = [this](const Path& file) { open(file); };
    workspace.actions.add({.id = "debug.open",
                           .label = "Open a trace\u2026",
                           .menu = "Debug",
                           .icon = icon::folder_open,
                           .hint = "Opens a .jsonl trace, and follows it as it grows.",
                           .run = [this] { choose_trace(); }});
    workspace.actions.add({.id = "debug.listen",
                           .label = "Listen for a game",
                           .menu = "Debug",
                           .icon = icon::wifi,
                           .hint = "Takes a trace from a probe on port 7420 of this computer.",
                           .enabled = [this] { return listener_ == nullptr; },
                           .run = [this] { listen(); }});
    workspace.actions.add(
        {.id = "debug.change_level",
         .label = "Level changed",
         .menu = "Debug",
         .icon = icon::forward,
         .hint = "Tells a watched page's probe that a new level has begun. Press it once in each level.",
         .enabled = [this] { return can_change_level(); },
         .run = [this] { attachment_->source().change_level(); }});
  }

  void attach(std::unique_ptr<TraceListener> listener) {
    TraceListener* kept = listener.get();
    attach(std::move(listener), {});
    listener_ = kept;
  }

  void update(double /*seconds*/) override {
    if (!attachment_) return;
    if (attachment_->pump(std::chrono::milliseconds(40))) request_frame();
    if (listener_ == nullptr) return;
    if (std::string notice = listener_->take_notice(); !notice.empty())
      workspace_.notify(editor::Tone::warning, std::move(notice));
  }

  void draw() override {
    if (state() == State::loading) return draw_progress();
    if (debugger_.trace().size() == 0) return draw_welcome();
    {
      const Panel body("debugger", {0, -DebugPanels::timeline_height() - 1}, color::panel, 0,
                       ImGuiWindowFlags_NoScrollbar);
      panels_.draw_tabs();
    }
    ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 1});
    panels_.draw_timeline();
  }

  void draw_top_bar() override {
    action_button(workspace_, "debug.open", Look::quiet);
    if (!attachment_) return;
    ImGui::SameLine(0, px(14));
    ImGui::AlignTextToFramePadding();
    const std::string name = attachment_->source().name();
    clipped_text(listener_ != nullptr ? name : to_utf8(to_path(name).filename()), color::text, Font::strong,
                 px(320));
    ImGui::SameLine();
    if (state() == State::following) badge(listener_ != nullptr ? "listening" : "following", color::good);
    if (state() == State::cancelled) badge("only partly read", color::warning, icon::warning);
    if (state() == State::failed) badge("stopped", color::error, icon::error);
    if (state() == State::loading) badge("reading", color::info);
    if (!can_change_level()) return;
    ImGui::SameLine(0, px(14));
    action_button(workspace_, "debug.change_level");
  }

  void draw_status() override {
    const trace::Trace& trace = debugger_.trace();
    if (state() == State::failed) return clipped_text(describe(attachment_->failure()), color::error);
    if (trace.size() == 0 || state() == State::loading) return;
    if (attachment_->cut_short() && state() == State::following) {
      return clipped_text(
          fmt::format("{}  The last line, after line {}, is cut short. All before it is used.", icon::warning,
                      trace.line_of(trace.size() - 1)),
          color::warning);
    }
    const editor::FindingList& findings = debugger_.views().findings;
    const trace::Change totals = trace.totals_at(debugger_.cursor());
    clipped_text(
        fmt::format("{}, {}.   {}, {}.{}", count_of(findings.confirmed(), "confirmed finding"),
                    count_of(findings.open() - findings.confirmed(), "suspect"),
                    count_of(totals.live, "live subscription"), count_of(totals.ghosts, "ghost"),
                    trace.runs.size() > 1 ? fmt::format("   {} runs of the game.", trace.runs.size()) : ""),
        color::dim);
  }

  void draw_overlay() override { panels_.draw_dialogs(); }

 private:
  using State = editor::Attachment::State;

  std::optional<State> state() const {
    return attachment_ ? std::optional(attachment_->state()) : std::nullopt;
  }

  bool can_change_level() const {
    return state() == State::following && attachment_->source().can_change_level();
  }

  void attach(std::unique_ptr<editor::TraceSource> source, const Path& folder) {
    listener_ = nullptr;
    alarm_.reset();
    attachment_.emplace(debugger_, std::move(source));
    debugger_.set_folder(folder);
    workspace_.mode = editor::Mode::debug;
    request_frame();
  }

  void open(const Path& file) {
    auto source = follow_file(file);
    if (!source) return workspace_.report(source.error());
    attach(std::move(*source), file.parent_path());
    alarm_.emplace(file, request_frame);
  }

  void choose_trace() {
    workspace_.choose_file(
        {.title = "Open a trace", .endings = {".jsonl"}, .chosen = [this](const Path& file) { open(file); }});
  }

  void listen() {
    auto listener = listen_for_traces("7420", "", request_frame);
    if (!listener) return workspace_.report(listener.error());
    attach(std::move(*listener));
  }

  static void centre_next(float width) { ImGui::SetCursorPosX((ImGui::GetWindowWidth() - width) / 2); }

  void draw_progress() {
    const Panel panel("progress");
    empty_state(icon::hourglass_half, "Reading the trace",
                count_of(debugger_.trace().size(), "record") + " so far");
    centre_next(px(320));
    ImGui::ProgressBar(attachment_->source().progress().value_or(0), {px(320), px(6)}, "");
    centre_next(button_width("Stop here"));
    if (button("Stop here")) attachment_->cancel();
  }

  void draw_welcome() {
    const Panel panel("welcome");
    const auto& damage = debugger_.trace().damage;
    if (state() == State::failed || !damage.empty()) {
      empty_state(icon::error, "This trace cannot be read",
                  describe(state() == State::failed ? attachment_->failure() : damage.front()));
    } else if (attachment_) {
      empty_state(icon::wifi, "Waiting for the game",
                  "No whole record has come yet from " + attachment_->source().name());
    } else {
      empty_state(
          icon::bug, "Find the listeners that outlive their level",
          "Open a trace of your game, or let it send one as it runs. \"waydown probe\" writes the recorder "
          "for Phaser, Node, Python or Lua. To see ghosts at once, play the campaign with teardown "
          "\"none\".");
    }
    ImGui::Dummy({0, px(6)});
    centre_next(button_width("Open a trace\u2026", icon::folder_open) +
                button_width("Listen for a game", icon::wifi) + px(6));
    action_button(workspace_, "debug.open", Look::primary);
    ImGui::SameLine();
    action_button(workspace_, "debug.listen");
  }

  editor::Workspace& workspace_;
  editor::Debugger debugger_;
  DebugPanels panels_;
  std::optional<editor::Attachment> attachment_;
  TraceListener* listener_ = nullptr;  ///< the attachment's source, when it is one
  std::optional<FileAlarm> alarm_;
};

}  // namespace

std::unique_ptr<Screen> make_debug_screen(editor::Workspace& workspace) {
  return std::make_unique<DebugScreen>(workspace);
}

std::unique_ptr<Screen> make_listening_screen(editor::Workspace& workspace,
                                              std::unique_ptr<TraceListener> listener) {
  auto screen = std::make_unique<DebugScreen>(workspace);
  screen->attach(std::move(listener));
  return screen;
}

}  // namespace waydown::ui
