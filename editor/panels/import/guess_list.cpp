#include "editor/panels/import/guess_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

struct GuessTab {
  import::NameKind kind;
  std::string_view title;
  std::string_view noun;
  std::string_view help;
};

constexpr std::array<GuessTab, 4> guess_tabs = {{
    {import::NameKind::object_class, "Objects", "object",
     "What each class of object becomes. Its fields are always kept in props."},
    {import::NameKind::layer, "Layers", "cell",
     "With a floor layer, all else is wall. In a tiles layer, only named tiles count."},
    {import::NameKind::tile, "Tiles", "cell",
     "Named tiles can be wall, floor or an object, or follow their layer."},
    {import::NameKind::field, "Fields", "use",
     "A target is wired from the object that has the field, and a source to it."},
}};

/// Says whether the user has just picked another meaning.
bool draw_guess(const import::Guess& guess, std::string_view noun, std::span<const std::string_view> meanings,
                int& chosen) {
  const float choice_width = px(116);
  const bool roomy = ImGui::GetContentRegionAvail().x > px(340);
  const std::string count = roomy ? count_of(guess.count, noun) : with_commas(guess.count);
  const float count_width = text_size(count).x + px(10);
  const std::string name = guess.name.empty() ? "(no name)" : guess.name;
  ImGui::AlignTextToFramePadding();
  clipped_text(guess.mapped ? fmt::format("{} {}", icon::pencil, name) : name,
               guess.mapped ? color::accent : color::text, Font::body,
               ImGui::GetContentRegionAvail().x - choice_width - count_width - px(12));
  align_right(choice_width + count_width + px(4));
  text(count, color::faint);
  align_right(choice_width + px(4));
  chosen = static_cast<int>(std::ranges::find(meanings, guess.meaning) - meanings.begin());
  ImGui::SetNextItemWidth(choice_width);
  return combo("guess/" + guess.name, meanings, chosen);
}

}  // namespace

std::optional<Correction> draw_guess_list(const std::vector<import::Guess>& guesses, const TypeSet& types,
                                          int& tab) {
  const bool roomy = ImGui::GetContentRegionAvail().x > px(360);
  std::vector<std::string> titles;
  for (const GuessTab& each : guess_tabs) {
    const auto count = std::ranges::count(guesses, each.kind, &import::Guess::kind);
    titles.push_back(roomy ? fmt::format("{}\t{}", each.title, count) : std::string(each.title));
  }
  tabs("guesses", std::vector<std::string_view>(titles.begin(), titles.end()), tab);
  const GuessTab& shown = guess_tabs.at(tab);
  wrapped_text(shown.help, color::dim, Font::small);
  const Panel list("rows", {}, 0, 0);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (guesses[i].kind == shown.kind) rows.push_back(i);
  }
  if (rows.empty()) empty_state(icon::check, "Nothing to guess", "The file has no such names.");
  const std::vector<std::string> meanings = import::meanings_of(shown.kind, types);
  const std::vector<std::string_view> labels(meanings.begin(), meanings.end());
  std::optional<Correction> correction;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      if (int chosen = 0; draw_guess(guesses[rows[i]], shown.noun, labels, chosen))
        correction = {rows[i], meanings[chosen]};
    }
  }
  return correction;
}

}  // namespace waydown::ui
