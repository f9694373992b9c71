#include "editor/model/proof/background_proof.hpp"

#include <algorithm>
#include <utility>

#include "core/base/system.hpp"
#include "core/import/dungeon.hpp"
#include "core/level/validate.hpp"

namespace waydown::editor {

BackgroundProof::BackgroundProof(std::function<void()> wake, Limits after_edit)
    : wake_(std::move(wake)), after_edit_(after_edit), worker_([this] { work(); }) {}

BackgroundProof::~BackgroundProof() {
  ++ticket_;
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_to_do_.notify_one();
  worker_.join();
}

void BackgroundProof::update(const Document& document) {
  if (current_.revision != document.committed_revision()) {
    const auto known = std::ranges::find(recent_, document.committed_revision(), &Done::revision);
    if (known == recent_.end()) return start(document, after_edit_, false);
    ++ticket_;
    current_ = *known;
  }
  if (result() != nullptr) return;
  const std::lock_guard lock(mutex_);
  if (!finished_ || finished_->ticket != ticket_) return;
  current_ = *std::exchange(finished_, std::nullopt);
  if (result()->stop == proof::Stop::cancelled) return;
  constexpr std::size_t most_remembered = 32;
  recent_.push_front(current_);
  recent_.resize(std::min(recent_.size(), most_remembered));
}

Verdict BackgroundProof::verdict() const {
  if (result() == nullptr) return Verdict::proving;
  if (result()->stop == proof::Stop::invalid_level || has_errors(result()->findings)) return Verdict::broken;
  return result()->complete() ? Verdict::proved : Verdict::unknown;
}

bool BackgroundProof::can_search_further() const {
  if (result() == nullptr || result()->unknown.empty()) return false;
  return !current_.in_full || result()->stop == proof::Stop::cancelled;
}

void BackgroundProof::start(const Document& document, Limits limits, bool in_full) {
  current_ = {.revision = document.committed_revision()};
  states_ = 0;
  {
    const std::lock_guard lock(mutex_);
    waiting_ = Job{document.committed(), current_.revision, ++ticket_, limits, in_full, document.has_goal()};
  }
  work_to_do_.notify_one();
}

void BackgroundProof::work() {
  system::lower_thread_priority();
  for (;;) {
    std::unique_lock lock(mutex_);
    work_to_do_.wait(lock, [this] { return closing_ || waiting_; });
    if (closing_) return;
    const Job job = *std::exchange(waiting_, std::nullopt);
    lock.unlock();
    Done done = prove(job);
    lock.lock();
    finished_ = std::move(done);
    lock.unlock();
    if (wake_ && job.ticket == ticket_) wake_();
  }
}

BackgroundProof::Done BackgroundProof::prove(const Job& job) {
  const auto go_on = [this, &job](std::size_t states) {
    if (job.ticket != ticket_) return false;
    states_ = states;
    return job.ticket != cancelled_;
  };
  const proof::Options options{.max_states = job.limits.states,
                               .max_bytes = job.limits.bytes,
                               .deadline = std::chrono::steady_clock::now() + job.limits.time,
                               .go_on = go_on,
                               .has_goal = job.has_goal};
  proof::Proof found = proof::prove(job.level, options);
  import::drop_warnings_about_parts(job.level, found.findings);
  return {job.revision, job.ticket, job.in_full, std::make_shared<proof::Proof>(std::move(found))};
}

}  // namespace waydown::editor
