// Links: waydown_panels
// The CPU side of a whole debugger frame at 1280x720 while the cursor moves on every frame, averaged over the
// four tabs, with the findings beside them. Both traces are real play of one four-room level: two visits, or
// as many as make a million records. A drag crosses the trace in 240 frames; a jump goes anywhere.
#include <fmt/format.h>

#include <random>

#include "core/level/level_file.hpp"
#include "core/play/game.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/headless.hpp"
#include "tests/bench/measure.hpp"

namespace waydown {
namespace {

class ScrubbedTrace {
 public:
  ScrubbedTrace(const Level& level, play::Teardown teardown, trace::Cursor records) {
    Recorder recorder = Recorder::in_memory({.clock = false});
    play::Game game =
        play::Game::start({.levels = {level}, .teardown = teardown, .recorder = recorder}).value();
    const play::Snapshot start = game.save();
    for (int visit = 0; visit < 2 || debugger_.trace().size() < records; ++visit) {
      if (visit > 0) game.restore(start);
      for (int turn = 0; turn < 60; ++turn) game.move("UDLRR"[random_() % 5]);
      debugger_.feed(recorder.take());
    }
    bench::require(!debugger_.trace().partial() && !debugger_.trace().closed_scopes.empty(), "a whole trace");
  }

  double frame_time(ui::HeadlessUi& window, bool jumps) {
    constexpr int frames = 240;
    double total = 0;
    for (const auto tab : {editor::DebugTab::subscribers, editor::DebugTab::events, editor::DebugTab::levels,
                           editor::DebugTab::lifetimes}) {
      debugger_.tab = tab;
      draw(window, 0);
      int frame = 0;
      const auto next = [&] {
        return jumps ? static_cast<double>(random_() % 1000) / 1000 : ++frame / double{frames};
      };
      total += bench::nanoseconds([&] { draw(window, next()); }, frames);
    }
    return total / 4;
  }

 private:
  void draw(ui::HeadlessUi& window, double share) {
    debugger_.seek(static_cast<trace::Cursor>(share * debugger_.trace().size()));
    window.begin_frame();
    {
      const ui::Panel body("body", {0, -ui::DebugPanels::timeline_height()}, 0, 0);
      panels_.draw_tabs();
    }
    panels_.draw_timeline();
    window.end_frame();
  }

  std::mt19937 random_{1};
  editor::Workspace workspace_;
  editor::Debugger debugger_;
  ui::DebugPanels panels_{workspace_, debugger_, editor::Mode::debug};
};

void compare_scrubbing(const Level& level, play::Teardown teardown, std::string_view kind) {
  ui::HeadlessUi window({1280, 720});
  ScrubbedTrace small(level, teardown, 0);
  ScrubbedTrace large(level, teardown, 1'000'000);
  for (const bool jumps : {false, true}) {
    const std::string name =
        fmt::format("Scrubbing a million records, {}: {}", kind, jumps ? "jumps" : "a drag");
    bench::compare({name, 3, "ns", 5}, [&] { return large.frame_time(window, jumps); },
                   {{"a four-room level's trace", [&] { return small.frame_time(window, jumps); }}});
  }
}

}  // namespace
}  // namespace waydown

int main() {
  using namespace waydown;
  const Level level = load_level(builtin_path("levels/02-hidden-key.level.json")).value().level;
  bench::require(level.rooms.size() == 4, "a level of four rooms");
  compare_scrubbing(level, play::Teardown::scoped, "no leak");
  compare_scrubbing(level, play::Teardown::none, "leaking");
}
