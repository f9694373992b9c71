#pragma once

#include "editor/model/settings.hpp"

namespace waydown::ui {

/// The user's choices of what play mode shows. They are kept in the settings.
struct PlayOptions {
  explicit PlayOptions(editor::Settings& settings)
      : debugger(settings.flag("play.debugger", true)),
        darkness(settings.flag("play.darkness", false)),
        wiring(settings.flag("play.wiring", false)),
        debugger_width(settings.number("play.debugger_width", 520)),
        crawl_height(settings.number("play.crawl_height", 124)) {}

  bool& debugger;
  bool& darkness;
  bool& wiring;  ///< wires and hidden objects
  float& debugger_width;
  float& crawl_height;
};

}  // namespace waydown::ui
