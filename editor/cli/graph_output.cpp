#include "editor/cli/graph_output.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/import/open_map.hpp"
#include "core/play/game.hpp"
#include "editor/art/lettering.hpp"
#include "editor/art/pixel_painter.hpp"
#include "editor/cli/command.hpp"
#include "editor/model/proof/logic_diagram.hpp"
#include "editor/model/proof/logic_words.hpp"
#include "editor/platform/fonts.hpp"

namespace waydown::cli {
namespace {

Result<art::Image> graph_picture(const proof::LockGraph& graph, const std::string& caveat) {
  constexpr float zoom = 1.5F;
  constexpr float longest_side = 16384;
  constexpr float caption_height = 44;
  const art::Lettering letters(ui::text_fonts(), editor::LogicDiagram::text_height * zoom);
  if (!letters.has_font())
    return fail({.kind = "io", .cause = "no font is installed; write a .dot file instead"});
  const auto width_of = [&](std::string_view text) { return letters.width_of(text) / zoom; };
  const editor::LogicDiagram diagram = editor::logic_diagram(graph, width_of);
  const art::Point size = art::Point{std::max(diagram.size.x, width_of(editor::logic_legend) + 32),
                                     diagram.size.y + caption_height} *
                          zoom;
  if (std::max(size.x, size.y) > longest_side) {
    return fail(
        {.kind = "limit", .cause = "the graph is too large for a picture; write a .dot file instead"});
  }
  art::Image image(static_cast<int>(size.x), static_cast<int>(size.y), editor::LogicDiagram::background);
  art::PixelPainter painter(image, {0, 0, image.width, image.height});
  const art::Point offset{std::floor((size.x - diagram.size.x * zoom) / 2), 0};
  const auto placed = [&](art::Point point) { return point * zoom + offset; };
  for (const auto& patch : diagram.patches)
    painter.fill({placed(patch.box.min), placed(patch.box.max)}, patch.color);
  for (auto line : diagram.lines) {
    std::ranges::transform(line.points, line.points.begin(), placed);
    painter.line(line.points, line.color, 2);
  }
  for (const auto& text : diagram.texts) letters.draw(image, placed(text.at), text.text, text.color);
  letters.draw(image, art::Point{16, diagram.size.y} * zoom, editor::logic_legend, art::rgb(0x9aa1bb));
  letters.draw(image, art::Point{16, diagram.size.y + 18} * zoom, caveat, art::rgb(0xf59a4a));
  return image;
}

}  // namespace

Result<> write_lock_graph(const Level& level, const Path& file, const Path& output) {
  const auto about_file = [&](Error error) {
    error.file = to_utf8(file);
    return fail(std::move(error));
  };
  if (const std::optional<Error> error = play::why_unplayable(level)) return about_file(*error);
  const proof::LockGraph graph = proof::lock_graph(level);
  if (graph.regions.empty())
    return about_file({.kind = "limit", .cause = "it has no graph: " + graph.unknown});
  const std::string caveat = editor::graph_caveat(graph, import::is_map_file(file));
  if (!caveat.empty()) {
    print_error({.cause = "warning: " + caveat, .file = to_utf8(file)});
  }
  const std::string ending = lower_case(to_utf8(output.extension()));
  if (ending == ".dot" || ending == ".gv") return save_file(output, editor::graphviz_text(graph, caveat));
  const Result<art::Image> picture = graph_picture(graph, caveat);
  return picture ? art::save_png(output, *picture) : about_file(picture.error());
}

}  // namespace waydown::cli
