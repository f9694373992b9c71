#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include "editor/platform/trace_feed.hpp"

namespace waydown::ui {
namespace {

std::string bytes_at(std::ifstream& stream, std::streamoff offset, std::size_t count) {
  std::string bytes(count, '\0');
  stream.clear();
  stream.seekg(offset);
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

class TraceFollower final : public editor::TraceSource {
 public:
  explicit TraceFollower(Path file) : file_(std::move(file)) {}

  Result<editor::TraceChunk> poll() override { return read_more(); }
  std::string name() const override { return to_utf8(file_); }
  std::optional<float> progress() const override {
    return offset_ < size_ ? static_cast<float>(offset_) / static_cast<float>(size_) : 1.0F;
  }

 private:
  static constexpr std::size_t chunk_bytes = std::size_t{1} << 20;
  static constexpr std::size_t sample_bytes = 4096;

  // The file is opened anew each time, so that one that was replaced is seen, and one that is gone waited
  // for.
  editor::TraceChunk read_more() {
    std::error_code error;
    const auto size = static_cast<std::streamoff>(std::filesystem::file_size(file_, error));
    if (error) return {};
    std::ifstream stream(file_, std::ios::binary);
    if (!stream) return {};
    size_ = size;
    const auto unread = static_cast<std::size_t>(std::max<std::streamoff>(size - offset_, 0));
    std::string text = bytes_at(stream, offset_, std::min(unread, chunk_bytes));
    // Checked after the read, so that a restart in the middle of it cannot join two runs.
    if (!holds_what_was_read(stream)) {
      offset_ = 0;
      head_.clear();
      tail_.clear();
      return {.restart = true, .more = true};
    }
    remember(text);
    return {.text = std::move(text), .more = offset_ < size_};
  }

  // The size alone would miss a new run that has outgrown the old one between two looks.
  bool holds_what_was_read(std::ifstream& stream) const {
    return bytes_at(stream, 0, head_.size()) == head_ &&
           bytes_at(stream, offset_ - std::ssize(tail_), tail_.size()) == tail_;
  }

  void remember(std::string_view text) {
    offset_ += std::ssize(text);
    head_ += text.substr(0, sample_bytes - head_.size());
    tail_ += text.substr(text.size() - std::min(text.size(), sample_bytes));
    tail_.erase(0, tail_.size() - std::min(tail_.size(), sample_bytes));
  }

  Path file_;
  std::streamoff offset_ = 0;
  std::streamoff size_ = 0;
  std::string head_;
  std::string tail_;
};

}  // namespace

Result<std::unique_ptr<editor::TraceSource>> follow_file(const Path& file) {
  const auto refuse = [&](std::string cause) {
    return fail({.kind = "io", .cause = std::move(cause), .file = to_utf8(file)});
  };
  std::error_code error;
  const bool regular = std::filesystem::is_regular_file(file, error);
  if (error) return refuse("cannot read it: " + error.message());
  if (!regular) return refuse("only a regular file can be followed");
  if (!std::ifstream(file)) return refuse("cannot read it: " + std::generic_category().message(errno));
  return std::make_unique<TraceFollower>(file);
}

}  // namespace waydown::ui
