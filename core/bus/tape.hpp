#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bus/tape_format.hpp"
#include "waydown/recorder.hpp"

namespace waydown::detail {

/// What the copies of a Recorder share: packed records on their way to a file or to take().
class Tape {
 public:
  explicit Tape(const Recorder::Options& options);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape();

  void write_to(const std::string& path);
  std::string take();
  void flush();
  void end();
  const std::string& error();

  /// The last id given to each kind of thing.
  struct Ids {
    TraceId scope = 0, bus = 0, object = 0, sub = 0, event = 0;
  } ids;

  void set_turn(std::int64_t turn);
  /// A record as JSON, without its closing brace.
  void line(std::string_view json);
  /// Like line(), but left out if the recorder is destroyed next: the game was shutting down by then.
  void line_unless_last(std::string_view json);
  TraceId pub(const Recorder::Pub& pub, Payload data, const std::optional<Spot>& at);
  void deliver(TraceId event, TraceId sub) {
    const std::uint64_t step = sub - last_sub_ + packed::near_reach;
    if (event != last_event_ || step >= 2 * packed::near_reach || cursor_ == limit_) [[unlikely]] {
      return deliver_in_full(packed::deliver, event, sub);
    }
    last_sub_ = sub;
    *cursor_++ = static_cast<char>(packed::near_delivery + step);
  }
  /// These two stand around the call of a question's handler.
  void asked(TraceId event, TraceId sub);
  void answered(const Value& answer);

 private:
  struct Block {
    std::unique_ptr<char[]> bytes;
    std::size_t used = 0;
  };
  using Clock = std::chrono::steady_clock;

  /// Whether `size` bytes may be written at the cursor.
  bool make_room(std::size_t size) {
    return size <= static_cast<std::size_t>(limit_ - cursor_) || grow(size);
  }
  /// The same for a record, which otherwise counts as dropped.
  bool reserve(std::size_t size) {
    if (make_room(size)) return true;
    if (stage_ == Stage::recording) ++dropped_;
    return false;
  }
  bool grow(std::size_t size);
  void seal_block();
  void stamp_time();
  void stamp(packed::Tag tag, std::uint64_t number);
  void deliver_in_full(packed::Tag tag, TraceId event, TraceId sub);
  std::string unpack_all();
  void fail(std::string_view verb);

  char* cursor_ = nullptr;
  char* limit_ = nullptr;
  TraceId last_event_ = 0;
  TraceId last_sub_ = 0;
  std::vector<Block> blocks_;
  std::size_t held_ = 0;
  std::size_t memory_limit_;
  bool full_ = false;
  std::uint64_t dropped_ = 0;
  int open_questions_ = 0;
  char* shutdown_from_ = nullptr;  ///< The run of line_unless_last() records that was written last.
  char* shutdown_to_ = nullptr;
  packed::Unpacker unpacker_;

  bool clock_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t microseconds_ = UINT64_MAX;
  std::uint64_t flushed_at_ = 0;
  std::optional<std::int64_t> turn_;

  enum class Stage { recording, ending, ended } stage_ = Stage::recording;
  std::optional<std::string> path_;
  std::FILE* file_ = nullptr;
  std::string error_;
  bool error_seen_ = false;
};

}  // namespace waydown::detail
