#include "editor/model/proof/logic_diagram.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/model/proof/logic_words.hpp"
#include "editor/model/proof/tree_layout.hpp"

namespace waydown::editor {
namespace {

class DiagramMaker {
 public:
  DiagramMaker(const proof::LockGraph& graph, const std::function<float(std::string_view)>& width_of)
      : graph_(graph), width_of_(width_of) {}

  LogicDiagram make() {
    grow_trees();
    made_.size.x = lay_out_trees(tree_, gap) + 2 * margin;
    place_rows();
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      if (stops_[i].way != nullptr) draw_way(i);
      draw_box(i);
    }
    if (!stops_.empty()) made_.start = box_of(0).min + art::Point{stops_[0].box_width / 2, 0};
    return std::move(made_);
  }

 private:
  using Passage = proof::LockGraph::Passage;

  static constexpr float margin = 16, gap = 14, padding = 7, line_height = 17, dot = 8, stem = 12;
  static constexpr std::size_t most_lines = 12, most_letters = 28;
  static constexpr art::Color bright = art::rgb(0xe4e7f2), dim = art::rgb(0x9aa1bb),
                              faint = art::rgb(0x6b7290), card = art::rgb(0x232736),
                              good = art::rgb(0x6fd488), gold = art::rgb(0xf2b134),
                              orange = art::rgb(0xf59a4a), red = art::rgb(0xff6b72),
                              teal = art::rgb(0x3fd0c0);

  /// A region, or a signpost to one that is drawn elsewhere, with the way that leads to it from its parent.
  struct Stop {
    std::size_t region = 0;
    bool signpost = false;
    const Passage* way = nullptr;
    std::string title;
    std::vector<LogicLine> lines;
    std::vector<LogicLine> way_lines;
    float box_width = 0;

    float box_height() const { return static_cast<float>(lines.size() + 1) * line_height + padding; }
    float way_height() const { return static_cast<float>(way_lines.size()) * line_height; }
  };
  struct Row {
    float way_height = 0;
    float box_height = 0;
    float top = 0;  ///< of its boxes
  };

  static std::string shortened(std::string_view text) {
    std::string_view rest = text;
    for (std::size_t i = 0; i < most_letters && !rest.empty(); ++i) take_character(rest);
    return printable(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…");
  }

  float width_of(const std::vector<LogicLine>& lines, bool always_dotted) const {
    float width = 0;
    for (const LogicLine& line : lines) {
      width = std::max(width, width_of_(line.text) + (always_dotted || !line.item.empty() ? dot + 5 : 0));
    }
    return width;
  }

  void add_stop(std::size_t region, std::size_t parent, const Passage* way, bool signpost) {
    const proof::LockGraph::Region& place = graph_.regions[region];
    Stop stop{region, signpost, way, shortened(region_title(place))};
    if (signpost) {
      stop.title = (way->two_way || way->to == region ? "to " : "from ") + stop.title;
    } else {
      stop.title += place.start ? " · START" : "";
      stop.title += place.goal ? " · GOAL" : "";
      stop.title += place.reached ? "" : " · NEVER";
      stop.lines = openers_[region];
    }
    if (stop.lines.size() > most_lines) {
      stop.lines[most_lines - 1] = {fmt::format("and {} more", stop.lines.size() - most_lines + 1)};
      stop.lines.resize(most_lines);
    }
    if (way != nullptr) stop.way_lines = passage_lines(graph_, *way);
    for (auto* lines : {&stop.lines, &stop.way_lines}) {
      for (LogicLine& line : *lines) line.text = shortened(line.text);
    }
    stop.box_width = 2 * std::ceil(std::max(width_of_(stop.title), width_of(stop.lines, true)) / 2 + padding);
    tree_.push_back({parent, std::max(stop.box_width, width_of(stop.way_lines, false))});
    stops_.push_back(std::move(stop));
  }

  /// Breadth first, so that each region hangs from its nearest way in.
  void grow_trees() {
    std::vector<std::vector<const Passage*>> ways_out(graph_.regions.size());
    for (const Passage& passage : graph_.passages) {
      ways_out[passage.from].push_back(&passage);
      if (passage.two_way) ways_out[passage.to].push_back(&passage);
    }
    std::vector<bool> drawn(graph_.regions.size());
    std::vector<bool> walked(graph_.passages.size());
    for (std::size_t root = 0, next = 0; root < drawn.size(); ++root) {
      if (drawn[root]) continue;
      drawn[root] = true;
      add_stop(root, TreeNode::root, nullptr, false);
      for (; next < stops_.size(); ++next) {
        if (stops_[next].signpost) continue;
        const std::size_t here = stops_[next].region;
        for (const Passage* way : ways_out[here]) {
          const auto index = static_cast<std::size_t>(way - graph_.passages.data());
          if (walked[index]) continue;
          walked[index] = true;
          const std::size_t there = way->from == here ? way->to : way->from;
          add_stop(there, next, way, drawn[there]);
          drawn[there] = true;
        }
      }
    }
  }

  void place_rows() {
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      rows_.resize(std::max(rows_.size(), tree_[i].depth + 1));
      Row& row = rows_[tree_[i].depth];
      row.way_height = std::max(row.way_height, stops_[i].way_height());
      row.box_height = std::max(row.box_height, stops_[i].box_height());
    }
    float y = margin;
    for (Row& row : rows_) {
      row.top = &row == rows_.data() ? y : y + 3 * stem + row.way_height;
      y = row.top + row.box_height;
    }
    made_.size.y = y + margin;
  }

  art::Box box_of(std::size_t index) const {
    const Stop& stop = stops_[index];
    const art::Point min{std::round(margin + tree_[index].middle - stop.box_width / 2),
                         rows_[tree_[index].depth].top};
    return {min, min + art::Point{stop.box_width, stop.box_height()}};
  }

  void draw_lines(const std::vector<LogicLine>& lines, art::Point at, bool always_dotted, Tile tile,
                  const std::string& tip, art::Color color) {
    for (const LogicLine& line : lines) {
      const bool dotted = always_dotted || !line.item.empty();
      if (dotted && !line.object.empty()) {
        made_.patches.push_back({{at + art::Point{0, 4}, at + art::Point{dot, 4 + dot}},
                                 line.item.empty() ? teal : art::key_color(line.item)});
      }
      const art::Point text_at = at + art::Point{dotted ? dot + 5 : 0, 1};
      made_.texts.push_back({text_at, line.text, line.optional ? dim : color});
      if (!line.object.empty()) {
        made_.targets.push_back({{at, text_at + art::Point{width_of_(line.text), line_height - 1}},
                                 line.object,
                                 tile,
                                 tip.empty() ? line.object : tip});
      }
      at.y += line_height;
    }
  }

  void draw_arrow(art::Point tip, float sign, art::Color color) {
    made_.lines.push_back({{tip + art::Point{-5, -7 * sign}, tip, tip + art::Point{5, -7 * sign}}, color});
  }

  void draw_way(std::size_t index) {
    const Stop& stop = stops_[index];
    const art::Box parent = box_of(tree_[index].parent);
    const art::Box box = box_of(index);
    const Row& above = rows_[tree_[index].depth - 1];
    const float bar = above.top + above.box_height + stem;
    const float x = std::round(box.centre().x);
    const float from_x = std::round(parent.centre().x);
    const float words_top = box.min.y - stem - stop.way_height();
    const art::Color color = stop.way->no_return ? red : faint;
    made_.lines.push_back({{{from_x, parent.max.y}, {from_x, bar}, {x, bar}}, faint});
    made_.lines.push_back({{{x, bar}, {x, words_top}}, color});
    made_.lines.push_back({{{x, box.min.y - stem}, {x, box.min.y}}, color});
    if (!stop.way->two_way || stop.way->no_return) {
      const bool down = stop.way->to == stop.region;
      draw_arrow({x, down ? box.min.y - 1 : bar + 2}, down ? 1.F : -1.F, stop.way->no_return ? red : bright);
    }
    const std::string tip =
        fmt::format("{}{}{}", fmt::join(stop.way->objects, ", "), stop.way->two_way ? "" : "\nOne way",
                    stop.way->no_return ? "\nGoing through can give up the last chance to win" : "");
    draw_lines(stop.way_lines, {std::round(x - width_of(stop.way_lines, false) / 2), words_top}, false,
               graph_.regions[stop.region].at, tip, stop.way->no_return ? red : bright);
  }

  void draw_border(art::Box box, art::Color color, bool dashed) {
    const std::vector<art::Point> corners = {
        box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
    if (!dashed) return made_.lines.push_back({corners, color});
    for (std::size_t side = 0; side + 1 < corners.size(); ++side) {
      const art::Point along = corners[side + 1] - corners[side];
      const int dashes = std::max(1, static_cast<int>((std::abs(along.x) + std::abs(along.y)) / 9));
      const auto at = [&](float dash) { return corners[side] + along * (dash / static_cast<float>(dashes)); };
      for (int dash = 0; dash < dashes; ++dash) {
        made_.lines.push_back({{at(static_cast<float>(dash)), at(static_cast<float>(dash) + 0.5F)}, color});
      }
    }
  }

  void draw_box(std::size_t index) {
    const Stop& stop = stops_[index];
    const proof::LockGraph::Region& region = graph_.regions[stop.region];
    const art::Box box = box_of(index);
    const art::Color ink = !region.reached ? orange : region.goal ? gold : region.start ? good : 0;
    if (!stop.signpost) {
      made_.patches.push_back({box, card});
      draw_border(box, ink != 0 ? ink : region.optional ? faint : dim, region.optional);
    }
    const art::Point at = box.min + art::Point{padding, 4};
    made_.texts.push_back({at, stop.title,
                           stop.signpost     ? dim
                           : ink != 0        ? ink
                           : region.optional ? dim
                                             : bright});
    const std::string rooms =
        region.rooms.empty() ? stop.title : fmt::format("{}", fmt::join(region.rooms, ", "));
    made_.targets.push_back({box, region.rooms.empty() ? "" : region.rooms.front(), region.at,
                             rooms + (!region.reached   ? "\nNo play gets here"
                                      : region.optional ? "\nA win can skip it"
                                                        : "")});
    draw_lines(stop.lines, at + art::Point{0, line_height}, true, region.at, "", bright);
  }

  const proof::LockGraph& graph_;
  const std::function<float(std::string_view)>& width_of_;
  std::vector<std::vector<LogicLine>> openers_ = opener_lines(graph_);
  std::vector<Stop> stops_;
  std::vector<TreeNode> tree_;  ///< by stop
  std::vector<Row> rows_;
  LogicDiagram made_;
};

}  // namespace

LogicDiagram logic_diagram(const proof::LockGraph& graph,
                           const std::function<float(std::string_view)>& width_of) {
  return DiagramMaker(graph, width_of).make();
}

}  // namespace waydown::editor
