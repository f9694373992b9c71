#include "editor/model/proof/logic_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace waydown::editor {
namespace {

using proof::LockGraph;

/// "guard" for "guard-2": the monsters of a kill room differ only in their numbers.
std::string without_count(const std::string& id) {
  const std::size_t last = id.find_last_not_of("0123456789-_ ");
  return last == std::string::npos ? id : id.substr(0, last + 1);
}

/// "needs red", "after lever +2", or nothing.
std::string needs_of(const LockGraph& graph, const LockGraph::Opener& opener) {
  const std::size_t count = opener.items.size() + opener.opened_by.size();
  if (count == 0) return {};
  const std::string first = opener.items.empty() ? "after " + graph.openers[opener.opened_by.front()].object
                                                 : "needs " + opener.items.front();
  return count == 1 ? first : fmt::format("{} +{}", first, count - 1);
}

std::string graphviz_line(std::string_view text) {
  std::string line;
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
    if (c == '&') line += "amp;";
  }
  return line;
}

std::string graphviz_label(std::string label, const std::vector<LogicLine>& lines) {
  for (const LogicLine& line : lines) label += (label.empty() ? "" : "\\n") + graphviz_line(line.text);
  return label;
}

}  // namespace

std::string region_title(const LockGraph::Region& region) {
  const std::vector<std::string>& rooms = region.rooms;
  if (rooms.empty()) return fmt::format("at {},{}", region.at.x, region.at.y);
  if (rooms.size() == 2 && rooms[0].size() + rooms[1].size() <= 18) return rooms[0] + ", " + rooms[1];
  return rooms.size() == 1 ? rooms[0] : fmt::format("{} +{}", rooms[0], rooms.size() - 1);
}

std::vector<std::vector<LogicLine>> opener_lines(const LockGraph& graph) {
  std::vector<std::vector<LogicLine>> lines(graph.regions.size());
  std::vector<std::vector<const LockGraph::Opener*>> by_region(graph.regions.size());
  for (const LockGraph::Opener& opener : graph.openers) by_region[opener.region].push_back(&opener);
  for (std::size_t region = 0; region < lines.size(); ++region) {
    // A picture cuts a long list short, so items come first, and then what every win needs.
    std::ranges::stable_sort(by_region[region], {}, [](const LockGraph::Opener* opener) {
      return std::pair(opener->item.empty(), opener->optional);
    });
    for (auto& openers = by_region[region]; !openers.empty();) {
      const LockGraph::Opener& first = *openers.front();
      const std::string needs = needs_of(graph, first);
      const std::size_t count = std::erase_if(openers, [&](const LockGraph::Opener* other) {
        return other == &first ||
               ((!first.item.empty() || without_count(other->object) == without_count(first.object)) &&
                other->item == first.item && other->kept == first.kept && other->optional == first.optional &&
                needs_of(graph, *other) == needs);
      });
      std::string text = first.item.empty() ? first.object : first.item + (first.kept ? ", kept" : " key");
      if (count > 1 && first.item.empty()) text = without_count(text);
      if (count > 1) text += fmt::format(" ×{}", count);
      if (first.optional) text = "(" + text + ")";
      lines[region].push_back({std::move(text), first.item, first.object, first.optional});
      if (!needs.empty()) lines[region].push_back({.text = needs, .optional = true});
    }
  }
  return lines;
}

std::vector<LogicLine> passage_lines(const LockGraph& graph, const LockGraph::Passage& passage) {
  const std::string object = passage.objects.empty() ? "" : passage.objects.front();
  std::vector<LogicLine> lines;
  for (const std::string& item : passage.items) {
    const auto locks = std::ranges::count(passage.spent, item);
    lines.push_back({locks > 1 ? fmt::format("{} ×{}", item, locks) : item, item, object});
  }
  constexpr std::size_t most_lines = 3;
  std::vector<std::string> openers;
  for (const std::size_t index : passage.opened_by) openers.push_back(graph.openers[index].object);
  while (!openers.empty()) {
    if (lines.size() >= most_lines && openers.size() > 1) {
      lines.push_back({fmt::format("and {} more", openers.size()), "", object});
      break;
    }
    const std::string first = openers.front();
    const std::size_t count = std::erase_if(
        openers, [&](const std::string& id) { return without_count(id) == without_count(first); });
    lines.push_back({count == 1 ? "by " + first : fmt::format("by {} ×{}", without_count(first), count), "",
                     lines.empty() && !object.empty() ? object : first});
  }
  if (lines.empty() && !object.empty()) lines.push_back({object, "", object});
  return lines;
}

std::string graph_caveat(const LockGraph& graph, bool of_map) {
  std::string caveat;
  if (of_map) caveat += "It rests on the same assumptions as the map's proof. ";
  if (graph.without_monsters) caveat += "Drawn as if no monster moved. ";
  if (!graph.decided) caveat += "What is optional, reached or past return is not known. ";
  return std::string(trim(caveat));
}

std::string graphviz_text(const LockGraph& graph, const std::string& caveat) {
  std::string out = "digraph dungeon {\n  node [shape=box, style=rounded];\n";
  if (!caveat.empty()) {
    out += fmt::format("  label=\"{}\";\n", graphviz_line(caveat));
  }
  const std::vector<std::vector<LogicLine>> openers = opener_lines(graph);
  for (std::size_t i = 0; i < graph.regions.size(); ++i) {
    const LockGraph::Region& region = graph.regions[i];
    const std::string title = std::string(region.start ? "START\\n" : "") + (region.goal ? "GOAL\\n" : "") +
                              (region.reached ? "" : "NEVER REACHED\\n") +
                              graphviz_line(region_title(region));
    out += fmt::format("  r{} [label=\"{}\"{}];\n", i, graphviz_label(title, openers[i]),
                       !region.reached   ? ", color=orange"
                       : region.optional ? ", style=\"rounded,dashed\""
                                         : "");
  }
  for (const LockGraph::Passage& passage : graph.passages) {
    out += fmt::format("  r{} -> r{} [label=\"{}\"{}{}];\n", passage.from, passage.to,
                       graphviz_label(passage.no_return ? "NO RETURN" : "", passage_lines(graph, passage)),
                       passage.two_way ? ", dir=both" : "",
                       passage.no_return ? ", color=red, fontcolor=red" : "");
  }
  return out + "}\n";
}

}  // namespace waydown::editor
