#include "editor/model/debug/attachment.hpp"

#include <utility>

namespace waydown::editor {

Attachment::Attachment(Debugger& debugger, std::unique_ptr<TraceSource> source)
    : debugger_(debugger), source_(std::move(source)) {
  debugger_.reset(source_->name());
}

bool Attachment::pump(std::chrono::milliseconds budget) {
  if (state_ == State::cancelled || state_ == State::failed) return false;
  const auto deadline = std::chrono::steady_clock::now() + budget;
  while (read_chunk()) {
    if (std::chrono::steady_clock::now() >= deadline) return true;
  }
  return false;
}

bool Attachment::read_chunk() {
  const Result<TraceChunk> chunk = source_->poll();
  if (chunk && chunk->restart) {
    debugger_.reset(source_->name());
    state_ = State::loading;
  }
  if (chunk) debugger_.feed(chunk->text);
  if (chunk && !chunk->more && (state_ == State::loading || !chunk->text.empty())) {
    cut_short_ = debugger_.pause();
    state_ = State::following;
  }
  if (chunk && !debugger_.refusal()) return chunk->more;
  failure_ = chunk ? *debugger_.refusal() : chunk.error();
  state_ = State::failed;
  return false;
}

}  // namespace waydown::editor
