#include "editor/model/proof/background_proof.hpp"

#include <algorithm>
#include <utility>

#include "core/base/system.hpp"
#include "core/import/dungeon.hpp"
#include "core/level/validate.hpp"

namespace waydown::editor {

Verdict verdict_of(const proof::Proof* proof) {
  if (proof == nullptr) return Verdict::proving;
  if (proof->stop == proof::Stop::invalid_level || has_errors(proof->findings)) return Verdict::broken;
  return proof->complete() ? Verdict::proved : Verdict::unknown;
}

proof::Options BackgroundProof::Limits::options(std::function<bool(std::size_t)> go_on) const {
  return {.max_states = states,
          .max_bytes = bytes,
          .deadline = std::chrono::steady_clock::now() + time,
          .go_on = std::move(go_on)};
}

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

void BackgroundProof::update(const Document& document, const proof::Curriculum& curriculum) {
  const auto is_wanted = [&](const Done& done) {
    return done.revision == document.committed_revision() && done.curriculum == curriculum;
  };
  if (!is_wanted(current_)) {
    const auto known = std::ranges::find_if(recent_, is_wanted);
    current_.curriculum = curriculum;
    if (known == recent_.end()) return start(document, after_edit_, false);
    ++ticket_;
    current_ = *known;
  }
  if (result() != nullptr && !shortening()) return;
  const std::lock_guard lock(mutex_);
  if (!finished_ || finished_->ticket != ticket_) return;
  current_ = *std::exchange(finished_, std::nullopt);
  if (shortening()) return;
  if (result()->stop == proof::Stop::cancelled) return;
  constexpr std::size_t most_remembered = 32;
  recent_.push_front(current_);
  recent_.resize(std::min(recent_.size(), most_remembered));
}

void BackgroundProof::wait() {
  ++ticket_;
  current_ = {};
  states_ = 0;
}

bool BackgroundProof::can_search_further() const {
  if (result() == nullptr || result()->unknown.empty()) return false;
  return !current_.in_full || result()->stop == proof::Stop::cancelled;
}

void BackgroundProof::start(const Document& document, Limits limits, bool in_full) {
  current_ = {.revision = document.committed_revision(), .curriculum = current_.curriculum};
  states_ = 0;
  {
    const std::lock_guard lock(mutex_);
    waiting_ = Job{document.committed(), current_.revision, ++ticket_, current_.curriculum, limits, in_full,
                   document.has_goal()};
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
    prove(job);
  }
}

void BackgroundProof::hand_in(const Job& job, proof::Proof proof, bool shortening) {
  import::drop_warnings_about_parts(job.level, proof.findings);
  Done done{job.revision,   job.ticket, job.in_full, std::make_shared<proof::Proof>(std::move(proof)),
            job.curriculum, shortening};
  {
    const std::lock_guard lock(mutex_);
    finished_ = std::move(done);
  }
  if (wake_ && job.ticket == ticket_) wake_();
}

void BackgroundProof::prove(const Job& job) {
  const auto go_on = [this, &job](std::size_t states) {
    if (job.ticket != ticket_) return false;
    states_ = states;
    return job.ticket != cancelled_;
  };
  proof::Options options = job.limits.options(go_on);
  options.has_goal = job.has_goal;
  options.curriculum = job.curriculum;
  options.on_verdict = [&](const proof::Proof& verdict) { hand_in(job, verdict, true); };
  hand_in(job, proof::prove(job.level, options), false);
}

}  // namespace waydown::editor
