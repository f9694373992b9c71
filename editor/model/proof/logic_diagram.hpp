#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/proof/lock_graph.hpp"
#include "editor/art/painter.hpp"

namespace waydown::editor {

/// The lock-and-key graph laid out, in pixels at 100%, for the window and for `render --graph` to draw in
/// this order. It is a tree from the start. A passage that closes a loop ends in a signpost, so that no lines
/// cross.
struct LogicDiagram {
  static constexpr float text_height = 14;
  static constexpr art::Color background = art::rgb(0x0e1017);

  struct Line {
    std::vector<art::Point> points;
    art::Color color = 0;
  };
  struct Patch {
    art::Box box;
    art::Color color = 0;
  };
  struct Text {
    art::Point at;
    std::string text;
    art::Color color = 0;
  };
  /// What a click goes to. A later one lies over an earlier.
  struct Target {
    art::Box box;
    std::string id;  ///< a room or object; or else
    Tile at;
    std::string tip;
  };

  art::Point size;
  art::Point start;  ///< the top middle of the start's region
  std::vector<Patch> patches;
  std::vector<Line> lines;
  std::vector<Text> texts;
  std::vector<Target> targets;
};

/// `width_of` measures a line of text of LogicDiagram::text_height.
LogicDiagram logic_diagram(const proof::LockGraph& graph,
                           const std::function<float(std::string_view)>& width_of);

/// What the marks mean.
inline constexpr const char* logic_legend =
    "A box is floor that the player can roam, with what can be had there. A line names what opens it. "
    "Dashed or in brackets: optional. Red: no return.";

}  // namespace waydown::editor
