#include "editor/platform/trace_batches.hpp"

#include <algorithm>
#include <utility>

namespace waydown::ui {
namespace {

// How many records the missing batches held is not known, only that there was at least one.
constexpr const char* dropped_record = "{\"t\":\"dropped\",\"count\":1}\n";

}  // namespace

TraceBatches::Outcome TraceBatches::add(TraceBatch batch, Time now) {
  if (std::ranges::count(old_runs_, batch.run) > 0) return Outcome::old_run;
  if (waiting_bytes_ + batch.lines.size() > max_waiting_bytes) return Outcome::full;
  if (started_ && batch.run != run_) begin_run();
  run_ = batch.run;
  started_ = true;

  const std::uint64_t number = batch.number.value_or(expected_);
  if (number < expected_ || early_.contains(number)) return Outcome::taken;
  if (!batch.lines.empty() && !batch.lines.ends_with('\n')) batch.lines += '\n';
  if (early_.empty()) gap_since_ = now;
  waiting_bytes_ += batch.lines.size();
  early_.emplace(number, std::move(batch.lines));
  release_in_order();
  return Outcome::taken;
}

std::string TraceBatches::take(Time now, std::size_t enough) {
  if (!early_.empty() && now - gap_since_ >= patience) {
    skip_gap();
    gap_since_ = now;
  }
  std::string lines;
  for (; !ready_.empty() && lines.size() < enough; ready_.pop_front()) lines += ready_.front();
  waiting_bytes_ -= lines.size();
  return lines;
}

void TraceBatches::finish(bool cut_short) {
  while (!early_.empty()) skip_gap();
  if (cut_short) release(dropped_record);
}

void TraceBatches::begin_run() {
  constexpr std::size_t runs_remembered = 64;
  while (!early_.empty()) skip_gap();
  if (!run_.empty()) old_runs_.push_back(run_);
  if (old_runs_.size() > runs_remembered) old_runs_.pop_front();
  expected_ = 0;
  header_due_ = true;
}

void TraceBatches::release_in_order() {
  for (; !early_.empty() && early_.begin()->first == expected_; ++expected_) {
    waiting_bytes_ -= early_.begin()->second.size();
    release(std::move(early_.begin()->second));
    early_.erase(early_.begin());
  }
}

void TraceBatches::skip_gap() {
  release(dropped_record);
  expected_ = early_.begin()->first;
  release_in_order();
}

void TraceBatches::release(std::string lines) {
  if (lines.empty()) return;
  // The ids of a new run must not meet the old one's, even when its first line is missing.
  if (std::exchange(header_due_, false) && lines.find("\"trace\"") > lines.find('\n')) {
    lines.insert(0, "{\"t\":\"trace\",\"version\":1}\n");
  }
  waiting_bytes_ += lines.size();
  ready_.push_back(std::move(lines));
}

}  // namespace waydown::ui
