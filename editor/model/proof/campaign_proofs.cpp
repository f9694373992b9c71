#include "editor/model/proof/campaign_proofs.hpp"

#include <algorithm>
#include <utility>

#include "core/base/system.hpp"

namespace waydown::editor {

void CampaignProofs::update(const Project& project, BackgroundProof& current) {
  std::vector<std::uint64_t> revisions;
  for (const ProjectLevel& level : project.levels())
    revisions.push_back(level.document->committed_revision());
  bool changed = std::exchange(current_, project.current()) != project.current();
  if (revisions != revisions_) {
    revisions_ = std::move(revisions);
    read_lessons(project);
    changed = true;
  }
  if (std::optional<Proved> proved = prover_.take()) {
    running_.reset();
    remember(std::move(*proved));
    changed = true;
  }
  if (changed) walk(project);

  if (!for_current_) return current.wait();
  current.update(project.document(), *for_current_);
  if (last_of_current_ == current.shared_result() && !changed) return;
  last_of_current_ = current.shared_result();
  if (last_of_current_ == nullptr) return;
  remember({revisions_[current_], *for_current_, last_of_current_});
  walk(project);
}

void CampaignProofs::read_lessons(const Project& project) {
  const auto is_gone = [&](std::uint64_t revision) { return std::ranges::count(revisions_, revision) == 0; };
  std::erase_if(lessons_, [&](const auto& entry) { return is_gone(entry.first); });
  std::erase_if(proved_, [&](const Proved& proved) { return is_gone(proved.revision); });
  first_ = {};
  for (std::size_t i = 0; i < revisions_.size(); ++i) {
    const auto [lessons, is_new] = lessons_.try_emplace(revisions_[i]);
    if (is_new) lessons->second.add_lessons_of(project.levels()[i].document->committed());
    first_.taught.insert(lessons->second.taught.begin(), lessons->second.taught.end());
    first_.used.insert(lessons->second.used.begin(), lessons->second.used.end());
  }
  // A mechanic that nothing teaches changes no proof, so placing one must not start them all again.
  std::erase_if(first_.used, [&](const std::string& name) { return !first_.taught.contains(name); });
}

void CampaignProofs::remember(Proved proved) {
  std::erase_if(proved_, [&](const Proved& old) {
    return old.revision == proved.revision && old.curriculum == proved.curriculum;
  });
  proved_.push_back(std::move(proved));
}

void CampaignProofs::walk(const Project& project) {
  results_.assign(revisions_.size(), nullptr);
  for_current_.reset();
  proof::Curriculum curriculum = first_;
  bool started = false;
  for (std::size_t i = 0; i < revisions_.size(); ++i) {
    if (i == current_) for_current_ = curriculum;
    const auto found = std::ranges::find_if(proved_, [&](const Proved& proved) {
      return proved.revision == revisions_[i] && proved.curriculum == curriculum;
    });
    if (found != proved_.end()) {
      results_[i] = found->proof.get();
      curriculum.pass(*found->proof);
      continue;
    }
    // A map has no list of levels to show the verdicts in.
    if (i != current_ && project.map == nullptr && !std::exchange(started, true))
      start(*project.levels()[i].document, curriculum);
    if (!curriculum.taught.empty() && project.map == nullptr) return;
  }
}

void CampaignProofs::start(const Document& document, const proof::Curriculum& curriculum) {
  const std::uint64_t revision = document.committed_revision();
  if (running_ && running_->revision == revision && running_->curriculum == curriculum) return;
  running_ = {revision, curriculum};
  prover_.start([job = *running_, level = document.committed(), has_goal = document.has_goal()](
                    const auto& go_on, const auto& hand_in) {
    system::lower_thread_priority();
    proof::Options options = BackgroundProof::light.options([&](std::size_t) { return go_on(); });
    options.quick = true;
    options.has_goal = has_goal;
    options.curriculum = job.curriculum;
    hand_in({job.revision, job.curriculum, std::make_shared<proof::Proof>(proof::prove(level, options))});
  });
}

}  // namespace waydown::editor
