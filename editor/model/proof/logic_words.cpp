#include "editor/model/proof/logic_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace waydown::editor {
namespace {

using proof::LockGraph;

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
    for (auto& openers = by_region[region]; !openers.empty();) {
      const LockGraph::Opener& first = *openers.front();
      const std::string needs = needs_of(graph, first);
      const std::size_t count = std::erase_if(openers, [&](const LockGraph::Opener* other) {
        return other == &first ||
               (!first.item.empty() && other->item == first.item && other->kept == first.kept &&
                other->optional == first.optional && needs_of(graph, *other) == needs);
      });
      std::string text = first.item.empty() ? first.object : first.item + (first.kept ? ", kept" : " key");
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
  for (const std::string& item : passage.items) lines.push_back({item, item, object});
  constexpr std::size_t most_named = 2;
  for (std::size_t i = 0; i < passage.opened_by.size(); ++i) {
    if (i == most_named && passage.opened_by.size() > most_named + 1) {
      lines.push_back({fmt::format("and {} more", passage.opened_by.size() - i), "", object});
      break;
    }
    const std::string& opener = graph.openers[passage.opened_by[i]].object;
    lines.push_back({"by " + opener, "", i == 0 && lines.empty() && !object.empty() ? object : opener});
  }
  if (lines.empty() && !object.empty()) lines.push_back({object, "", object});
  return lines;
}

std::string graph_caveat(const LockGraph& graph) {
  std::string caveat = graph.without_monsters ? "Drawn as if no monster moved." : "";
  if (!graph.decided) {
    caveat +=
        (caveat.empty() ? "" : " ") + std::string("What is optional, reached or past return is not known.");
  }
  return caveat;
}

std::string graphviz_text(const LockGraph& graph) {
  std::string out = "digraph dungeon {\n  node [shape=box, style=rounded];\n";
  if (const std::string caveat = graph_caveat(graph); !caveat.empty()) {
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
