#include "editor/model/teaching/live_curriculum.hpp"

#include <algorithm>

#include "editor/model/proof/background_proof.hpp"
#include "editor/model/teaching/project_course.hpp"

namespace waydown::editor {
namespace {

bool ran_out_of_budget(const proof::Proof& proof) {
  return proof.stop == proof::Stop::out_of_states || proof.stop == proof::Stop::out_of_memory ||
         proof.stop == proof::Stop::out_of_time;
}

}  // namespace

void LiveCurriculum::update(const Project& project) {
  if (std::optional<Proofs> fresh = prover_.take()) {
    proofs_.merge(*fresh);
    tabulate();
  }
  std::vector<std::uint64_t> revisions = revisions_of(project);
  if (revisions == revisions_) return;
  const bool reordered = std::ranges::is_permutation(revisions, revisions_);
  revisions_ = std::move(revisions);
  course_ = course_of(project);
  if (reordered) return tabulate();
  std::set<std::string> taught;
  for (const teaching::CourseLevel& each : course_.levels) taught.merge(teaching::lessons_of(each.level));
  if (std::exchange(taught_, taught) != taught) proofs_.clear();
  std::erase_if(proofs_, [&](const auto& entry) { return std::ranges::count(revisions_, entry.first) == 0; });
  prove_the_rest(false);
}

bool LiveCurriculum::proving() const {
  return !std::ranges::all_of(revisions_, [&](std::uint64_t revision) { return proofs_.contains(revision); });
}

bool LiveCurriculum::can_search_further() const {
  return !in_full_ && !proving() &&
         std::ranges::any_of(proofs_, [](const auto& entry) { return ran_out_of_budget(*entry.second); });
}

void LiveCurriculum::search_further() {
  std::erase_if(proofs_, [](const auto& entry) { return ran_out_of_budget(*entry.second); });
  prove_the_rest(true);
}

void LiveCurriculum::prove_the_rest(bool in_full) {
  in_full_ = in_full;
  std::vector<std::pair<std::uint64_t, teaching::CourseLevel>> open;
  for (std::size_t i = 0; i < revisions_.size(); ++i) {
    if (taught_.empty()) proofs_.emplace(revisions_[i], std::make_shared<proof::Proof>());
    if (proving(i)) open.emplace_back(revisions_[i], course_.levels[i]);
  }
  const BackgroundProof::Limits limits = in_full ? BackgroundProof::full : BackgroundProof::light;
  prover_.start([open, limits, taught = taught_](const auto& go_on, const auto& hand_in) {
    Proofs made;
    for (const auto& [revision, each] : open) {
      if (!go_on()) return;
      proof::Options options = limits.options([&](std::size_t) { return go_on(); });
      options.quick = true;
      options.has_goal = each.has_goal;
      options.curriculum = {.taught = taught};
      made[revision] = std::make_shared<proof::Proof>(proof::prove(each.level, options));
      hand_in(made);
    }
  });
  tabulate();
}

void LiveCurriculum::tabulate() {
  std::vector<const proof::Proof*> in_order;
  for (std::size_t i = 0; i < revisions_.size(); ++i)
    in_order.push_back(proving(i) ? nullptr : proofs_.at(revisions_[i]).get());
  rows_ = teaching::curriculum_of(course_, in_order);
}

}  // namespace waydown::editor
