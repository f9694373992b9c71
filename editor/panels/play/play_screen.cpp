#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/play/outcome_text.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/panels/play/crawl_panel.hpp"
#include "editor/panels/play/game_panel.hpp"
#include "editor/panels/play/play_actions.hpp"
#include "editor/panels/play/play_bars.hpp"
#include "editor/panels/play/play_messages.hpp"
#include "editor/panels/screen.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
constexpr float shortest_crawl = 124;
constexpr float narrowest_game = 420;
constexpr float narrowest_debugger = 440;

constexpr std::array<std::string_view, play::teardown_names.size()> teardown_hints = {
    "Ends what the level subscribed, so nothing leaks",
    "Cleans up nothing, so old objects haunt the next level",
    "Makes a new bus, so the crawl and the inventory go deaf",
    "Unsubscribes only objects, so maps and controls pile up"};

float strip_height() { return ImGui::GetFrameHeight() + 2 * px(6); }
float unscaled(float pixels) { return pixels * 100 / px(100); }

/// Puts the next panel right under the last, with no gap.
void stack_below() { ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y}); }

class PlayScreen final : public Screen {
 public:
  explicit PlayScreen(editor::Workspace& workspace)
      : workspace_(workspace),
        mode_(workspace, request_frame),
        options_(workspace.settings),
        map_(mode_, options_),
        debug_(workspace, mode_.session().debugger(), editor::Mode::play) {
    add_play_actions(workspace, mode_, options_, map_);
    debug_.add_game_tab([this] { game_panel_.draw(); });
  }

  void update(double seconds) override {
    mode_.update(seconds);
    // A proof is about the level and not its bus, so the map gets the window for as long as one is shown.
    const bool proof = workspace_.mode == editor::Mode::play && mode_.session().plan().from_proof;
    if (std::exchange(showing_proof_, proof) == proof) return;
    if (proof) {
      folded_for_proof_ = std::exchange(options_.debugger, false);
    } else if (folded_for_proof_) {
      options_.debugger = true;
    }
  }

  void enter() override { mode_.enter(); }
  void draw_overlay() override { debug_.draw_dialogs(); }

  void draw() override {
    if (!mode_.playing()) return draw_refusal();
    if (options_.debugger) {
      draw_game_and_debugger();
    } else {
      const Panel game("game", {}, 0, 0, unscrolled);
      draw_game();
    }
    const editor::PlaySession& session = mode_.session();
    if (session.running() || mode_.stage().animating()) request_frame();
    if (mapping() && mode_.playing()) describe_for_tests();
  }

  void draw_top_bar() override {
    text("Teardown", color::dim);
    tooltip("How the game cleans its bus between levels. Changing it plays your moves again.");
    ImGui::SameLine();
    auto teardown = static_cast<int>(mode_.teardown());
    ImGui::SetNextItemWidth(px(128));
    if (combo("teardown", play::teardown_names, teardown))
      mode_.choose_teardown(static_cast<play::Teardown>(teardown));
    tooltip(teardown_hints.at(teardown));
    ImGui::SameLine(0, px(16));
    draw_buttons({"replay.watch", "replay.save", "replay.open"}, ImGui::GetContentRegionAvail().x > px(720));
    const bool roomy = ImGui::GetContentRegionAvail().x > px(330);
    const auto width = [&](const char* id) {
      const editor::Action& action = *workspace_.actions.find(id);
      return (roomy ? button_width(action.label, action.icon) : ImGui::GetFrameHeight()) + px(2);
    };
    align_right(width("play.darkness") + width("play.wiring") + width("play.debugger"));
    draw_buttons({"play.darkness", "play.wiring", "play.debugger"}, roomy);
  }

  void draw_status() override {
    if (!mode_.playing()) return;
    const editor::PlaySession& session = mode_.session();
    const play::Outcome& outcome = session.game().outcome();
    text(fmt::format("Turn {}     Tile {}, {}     {} recorded", outcome.turns, outcome.player.x,
                     outcome.player.y, count_of(session.moves().size(), "move")),
         color::text, Font::small);
    if (const auto lost = mode_.last_chance().lost_after(); lost && *lost <= session.position()) {
      ImGui::SameLine(0, px(16));
      text(*lost == 0 ? "This level cannot be won" : fmt::format("No win since move {}", *lost),
           color::warning, Font::small);
    }
    constexpr std::string_view keys =
        "Arrows move  ·  Space waits  ·  Backspace steps back  ·  Esc returns to editing";
    align_right(text_size(keys, Font::small).x + px(6));
    clipped_text(keys, color::dim, Font::small);
  }

 private:
  void draw_buttons(std::initializer_list<const char*> ids, bool labelled) {
    for (const char* id : ids) {
      labelled ? action_button(workspace_, id, Look::quiet) : action_icon(workspace_, id);
      ImGui::SameLine(0, px(2));
    }
  }

  void draw_refusal() {
    const Panel panel("refusal", {}, color::canvas);
    if (!mode_.refusal()) return;
    empty_state(icon::warning, "This level cannot be played yet",
                "It has an error: " + mode_.refusal()->cause + ". Press Esc to go back to editing.");
  }

  void draw_game() {
    if (mode_.tour_stop()) {
      {
        const float most = ImGui::GetContentRegionAvail().y * 0.4F;
        const Panel card("tour", {0, std::min(tour_height_, most)}, color::card, 10,
                         tour_height_ > most ? 0 : unscrolled);
        const float needed = draw_tour_card(mode_);
        if (std::exchange(tour_height_, needed) != needed) request_frame();
      }
      stack_below();
      if (!mode_.playing()) return;
    }
    // A button of the top bar may have changed the game since update().
    mode_.update(0);
    {
      const Panel header("header", {0, strip_height()}, color::panel, 6, unscrolled);
      ImGui::Indent(px(6));
      draw_play_header(mode_, map_.view(), options_.debugger);
    }
    stack_below();
    const bool transport = mode_.session().watching() && !mode_.tour_stop();
    const float height = unscaled(ImGui::GetContentRegionAvail().y);
    // In a small window the map comes first: the pad shrinks to three icons, and the crawl to a few lines.
    const bool cramped = height < 320 || unscaled(ImGui::GetContentRegionAvail().x) < 480;
    const float crawl_height =
        cramped ? std::clamp(height / 4, 40.0F, shortest_crawl) : options_.crawl_height;
    {
      const float below = px(crawl_height) + (cramped ? 0 : px(1)) + (transport ? strip_height() : 0);
      const Panel map("map", {0, -below}, color::canvas, 0, unscrolled);
      map_.draw();
      draw_play_banner(workspace_, mode_, map_.player_in_lower_half());
    }
    if (transport) {
      stack_below();
      const Panel strip("transport", {0, strip_height()}, color::bar, 6, unscrolled);
      draw_transport(workspace_, mode_.session(), mode_.last_chance().lost_after());
    }
    if (cramped) {
      stack_below();
    } else {
      splitter("play/crawl splitter", Side::below, options_.crawl_height, shortest_crawl, height / 2);
    }
    draw_crawl_and_controls(cramped);
  }

  void draw_crawl_and_controls(bool cramped) {
    const play::Game& game = mode_.session().game();
    const Panel bottom("bottom", {}, color::panel, 0, unscrolled);
    {
      const float controls = cramped ? 3 * ImGui::GetFrameHeight() + px(18) : game_controls_width();
      const bool brief = game.outcome().crawl.size() < 6;
      const Panel crawl("crawl", {-controls - px(8), 0}, 0, 10, brief ? ImGuiWindowFlags_NoScrollbar : 0);
      crawl_.draw(mode_.session());
    }
    ImGui::SameLine(0, px(8));
    const Panel controls("controls", {}, 0, cramped ? 6 : 0, unscrolled);
    if (!cramped) return draw_game_controls(workspace_, game.scene().controls.size());
    draw_buttons({"play.history", "play.query", "play.restart"}, false);
  }

  void draw_game_and_debugger() {
    const float width = unscaled(ImGui::GetContentRegionAvail().x);
    const float most = std::max(width - narrowest_game, width / 2);
    const float left = ImGui::GetCursorScreenPos().x;
    const float height = -DebugPanels::timeline_height();
    {
      const Panel game("game", {-px(std::min(options_.debugger_width, most)) - px(1), height}, 0, 0,
                       unscrolled);
      draw_game();
    }
    splitter("play/debugger splitter", Side::right, options_.debugger_width,
             std::min(narrowest_debugger, most), most);
    {
      const Panel tabs("debugger", {0, height}, color::panel, 0, unscrolled);
      debug_.draw_tabs();
    }
    ImGui::SetCursorScreenPos({left, ImGui::GetItemRectMax().y});
    const std::optional<std::size_t> lost = mode_.last_chance().lost_after();
    debug_.draw_timeline(lost ? mode_.session().cursor_after(*lost) : std::nullopt);
  }

  void describe_for_tests() const {
    const editor::PlaySession& session = mode_.session();
    fact("play", play::outcome_json(session.game().outcome()));
    fact("play_moves", json_string(session.moves()));
    fact("play_position", std::to_string(session.position()));
    fact("play_running", session.running() ? "true" : "false");
  }

  editor::Workspace& workspace_;
  editor::PlayMode mode_;
  PlayOptions options_;
  PlayMap map_;
  DebugPanels debug_;
  GamePanel game_panel_{mode_, map_.view()};
  CrawlPanel crawl_;
  float tour_height_ = 120;
  bool showing_proof_ = false;
  bool folded_for_proof_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_play_screen(editor::Workspace& workspace) {
  return std::make_unique<PlayScreen>(workspace);
}

}  // namespace waydown::ui
