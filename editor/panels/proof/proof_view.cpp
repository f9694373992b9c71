#include "editor/panels/proof/proof_view.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "editor/model/import/map_wording.hpp"
#include "editor/model/proof/proof_rows.hpp"
#include "editor/panels/proof/proof_overlays.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// The id is that of its action, and of the setting that remembers it.
struct ProofOverlay {
  const char* id;
  const char* label;
  const char* icon;
  const char* hint;
};

constexpr ProofOverlay path_overlay = {"proof.path", "Shortest path", icon::road, "Draws a shortest win."};
constexpr ProofOverlay unreached_overlay = {"proof.unreached", "Tiles that no play reaches", icon::eye_slash,
                                            "Hatches the floor that the player can never stand on."};
constexpr ProofOverlay no_return_overlay = {"proof.no_return", "Steps of no return", icon::ban,
                                            "Marks each step that can give up the last chance to win."};
constexpr std::array proof_overlays = {path_overlay, unreached_overlay, no_return_overlay};

constexpr const char* further_label = "Search further";

struct ProofBadge {
  std::string word;
  ImU32 ink;
  const char* icon;
  std::string detail;
  std::string explanation;
};

std::string fault_in_brief(const Problem& finding) {
  if (finding.kind == "softlock") return "a player can get stuck";
  if (finding.kind.starts_with("untaught")) return "a lesson can be missed";
  if (finding.kind == "skippable") return finding.object + " can be skipped";
  if (finding.kind == "out-of-order") return finding.object + " can come too early";
  if (finding.kind == "missable") return finding.object + " can be lost";
  return finding.kind == "unwinnable" ? "no way to win" : "an event loop";
}

ProofBadge badge_for(const editor::BackgroundProof& background, const Level& level) {
  const proof::Proof* proof = background.result();
  if (proof == nullptr) {
    const std::size_t states = background.states_so_far();
    return {"Proving", color::dim, icon::hourglass_half, states == 0 ? "" : count_of(states, "state"),
            "Every play of this level is being tried."};
  }
  const std::string win = !proof->solution  ? ""
                          : proof->shortest ? count_of(proof->solution->size(), "move") + " to win"
                                            : "a win in " + count_of(proof->solution->size(), "move");
  if (background.verdict() == editor::Verdict::proved) {
    return {
        "Proved", color::good, icon::check_circle, win,
        fmt::format("It can be won, {}each lesson comes before what it teaches{}. The proof took {}.{}",
                    level.may_get_stuck     ? "and "
                    : proof->claims.empty() ? "no play gets stuck, and "
                                            : "no play gets stuck, ",
                    proof->claims.empty() ? "" : ", and every claim holds", count_of(proof->states, "state"),
                    background.shortening() ? " Shorter moves are being looked for." : "")};
  }
  if (background.verdict() == editor::Verdict::unknown) {
    return {"Unknown", color::warning, icon::question_circle, win, proof->unknown};
  }
  if (proof->stop == proof::Stop::invalid_level) {
    return {"Broken", color::error, icon::times_circle, "", "The errors under Problems stop play and proof."};
  }
  return {"Broken", color::error, icon::times_circle,
          fault_in_brief(proof->findings.front()) + (win.empty() ? "" : " · " + win),
          proof->findings.front().message + (proof->unknown.empty() ? "" : "\n" + proof->unknown)};
}

}  // namespace

ProofView::ProofView(editor::Workspace& workspace)
    : workspace_(workspace), proof_(request_frame), campaign_(request_frame) {
  add_actions();
}

void ProofView::add_actions() {
  const auto add = [this](editor::Action action) {
    action.modes = {editor::Mode::edit};
    action.group = 40;
    workspace_.actions.add(std::move(action));
  };
  for (const ProofOverlay& overlay : proof_overlays) {
    const auto shown = [this, id = overlay.id]() -> bool& { return workspace_.settings.flag(id, true); };
    add({.id = overlay.id,
         .label = overlay.label,
         .menu = "View",
         .icon = overlay.icon,
         .hint = overlay.hint,
         .checked = shown,
         .run = [shown] { shown() = !shown(); }});
  }
  add({.id = "proof.watch",
       .label = "Watch the shortest win",
       .menu = "Play",
       .icon = icon::film,
       .enabled = [this] { return proof_.result() != nullptr && proof_.result()->solution; },
       .run =
           [this] {
             play(*proof_.result()->solution, proof_.result()->shortest ? "The shortest win" : "A win");
           }});
  add({.id = "proof.stop",
       .label = "Stop the proof",
       .menu = "Play",
       .icon = icon::stop,
       .hint = "Ends the search, and shows what it has found so far.",
       .enabled = [this] { return proof_.result() == nullptr; },
       .run = [this] { proof_.cancel(); }});
  add({.id = "proof.further",
       .label = further_label,
       .menu = "Play",
       .icon = icon::search_plus,
       .hint = fmt::format("Proves the level again, with a budget of {}.",
                           count_of(editor::BackgroundProof::full.states, "state")),
       .enabled = [this] { return proof_.can_search_further(); },
       .run = [this] { proof_.search_further(workspace_.project.document()); }});
}

void ProofView::update() {
  campaign_.update(workspace_.project, proof_);
  if (listed_ != proof_.shared_result()) {
    listed_ = proof_.shared_result();
    rows_ = listed_ == nullptr ? std::vector<Problem>() : editor::proof_rows(*listed_);
  }
  if (proof_.result() == nullptr) request_frame_in(0.2);
}

void ProofView::draw_badge() {
  ProofBadge shown = badge_for(proof_, workspace_.project.document().committed());
  if (const auto caveat = verdict_caveat(workspace_.project, proof_)) {
    shown.word = caveat->word;
    shown.explanation = caveat->explanation;
    if (caveat->is_warning)
      shown = {shown.word, color::warning, icon::question_circle, "", shown.explanation};
  }
  // The buttons come first, so that they stay put while the words change.
  for (const ProofOverlay& overlay : proof_overlays) {
    action_icon(workspace_, overlay.id);
    ImGui::SameLine(0, px(2));
  }
  action_icon(workspace_,
              proof_.result() == nullptr && proof_.states_so_far() > 0 ? "proof.stop" : "proof.watch");
  ImGui::SameLine(0, px(10));
  ImGui::AlignTextToFramePadding();
  // In a narrow window the detail moves to the tooltip, and the button loses its label.
  const float room =
      ImGui::GetContentRegionAvail().x - (proof_.can_search_further() ? ImGui::GetFrameHeight() + px(6) : 0);
  const std::string whole = shown.detail.empty() ? shown.word : shown.word + " · " + shown.detail;
  const bool fits = text_size(fmt::format("{} {}", shown.icon, whole), Font::small).x + px(14) <= room;
  badge(fits ? whole : shown.word, shown.ink, shown.icon);
  mark("proof.badge");
  tooltip(fits ? shown.explanation : whole + "\n" + shown.explanation);
  if (proof_.can_search_further()) {
    ImGui::SameLine(0, px(6));
    if (button_width(further_label, icon::search_plus) <= ImGui::GetContentRegionAvail().x) {
      action_button(workspace_, "proof.further", Look::quiet);
    } else {
      action_icon(workspace_, "proof.further");
    }
  }
  if (!mapping()) return;
  fact("proof", json_string(lower_case(shown.word)));
  fact("proof_shortening", proof_.shortening() ? "true" : "false");
}

void ProofView::draw_overlays(ImDrawList& list, const Camera& camera) const {
  const proof::Proof* proof = proof_.result();
  // During a drag the map shows a level that has not been proved.
  if (proof == nullptr || workspace_.project.document().previewing()) return;
  const auto shows = [this](const ProofOverlay& overlay) {
    return workspace_.settings.flag(overlay.id, true);
  };
  if (shows(unreached_overlay)) draw_unreached(list, camera, proof->unreached);
  if (shows(path_overlay)) draw_shortest_path(list, camera, proof->path);
  if (shows(no_return_overlay)) draw_no_return(list, camera, proof->no_return);
}

void ProofView::watch(const Problem& finding) {
  if (finding.moves) play(*finding.moves, finding.message);
}

void ProofView::play(const std::string& moves, const std::string& title) {
  workspace_.play(
      {.level = workspace_.project.current(), .this_level_only = true, .moves = moves, .title = title});
}

}  // namespace waydown::ui
