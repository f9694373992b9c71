#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bus/tape_format.hpp"
#include "waydown/detail/bus_front.hpp"
#include "waydown/recorder.hpp"

namespace waydown::detail {

/// Where a tape last listed a topic's subscribers. Forget it when they change.
struct Roster {
  const char* bytes = nullptr;
  std::uint64_t batch = 0;
};

/// What the copies of a Recorder share: packed records on their way to a file or to take().
class Tape {
 public:
  Tape(const Recorder::Options& options, const std::optional<std::string>& path);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape();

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
    write_delivery(packed::deliver, event, sub);
    if (survives_crash_) flush();
  }
  /// Whether all is in the file whenever the game's code runs. Such a tape takes no Walk.
  bool survives_crash() const { return survives_crash_; }
  void done(TraceId event);

  /// One event on its way through a topic's entries. Its deliveries are written only when a handler records
  /// something, which has to come after them. If none does, they take one record, however many they are.
  struct Walk {
    const std::vector<Entry>& entries;
    TraceId event;
    TraceId& running_sub;     ///< Set by catch_up().
    std::size_t reached = 0;  ///< The walker counts each entry here before it calls it.
    std::size_t written = 0;
    Walk* outer = nullptr;  ///< Of another bus, whose handler is running.
  };
  void begin_walk(Walk& walk) {
    catch_up();
    walk.outer = std::exchange(walk_, &walk);
  }
  void end_walk(Walk& walk, Roster& roster);
  void catch_up() {
    if (walk_) [[unlikely]]
      write_deliveries(*walk_);
  }

  /// These two stand around the call of a question's handler.
  void asked(TraceId event, TraceId sub);
  void answered(const Value& answer);

 private:
  struct Block {
    std::unique_ptr<char[]> bytes;
    std::size_t size = 0;
    std::size_t used = 0;
  };
  using Clock = std::chrono::steady_clock;

  std::size_t room() const { return static_cast<std::size_t>(limit_ - cursor_); }
  /// Whether `size` bytes may be written at the cursor.
  bool make_room(std::size_t size) {
    catch_up();
    return size <= room() || grow(size);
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
  void stamp_event_time();
  void stamp(packed::Tag tag, std::uint64_t number);

  void write_line(std::string_view json);
  void write_deliveries(Walk& walk);
  void write_rest(Walk& walk, Roster& roster);
  void write_delivery(packed::Tag tag, TraceId event, TraceId sub);
  std::string unpack_all();
  void fail(std::string_view verb);

  char* cursor_ = nullptr;
  char* limit_ = nullptr;
  Walk* walk_ = nullptr;
  std::uint64_t batch_ = 1;  ///< Counts how often the blocks were emptied.
  std::vector<Block> blocks_;
  std::vector<Block>
      spare_blocks_;  ///< Fresh memory costs more in page faults than all the rest of recording.
  std::size_t held_ = 0;
  std::size_t memory_limit_;
  bool full_ = false;
  std::uint64_t dropped_ = 0;
  int open_questions_ = 0;
  char* shutdown_from_ = nullptr;  ///< The run of line_unless_last() records that was written last.
  char* shutdown_to_ = nullptr;
  packed::Unpacker unpacker_;

  bool survives_crash_;
  bool clock_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t microseconds_ = 0;
  unsigned clock_stride_ = 1;  ///< The clock is read for one event in this many; see stamp_event_time().
  unsigned clock_countdown_ = 1;
  std::uint64_t flushed_at_ = 0;
  std::optional<std::int64_t> turn_;

  enum class Stage { recording, ending, ended } stage_ = Stage::recording;
  std::optional<std::string> path_;
  std::FILE* file_ = nullptr;
  std::string error_;
  bool error_seen_ = false;
};

inline void Tape::end_walk(Walk& walk, Roster& roster) {
  walk_ = walk.outer;
  if (walk.written || room() < packed::roster_again_size || roster.batch != batch_) [[unlikely]] {
    return write_rest(walk, roster);
  }
  packed::Writer out{cursor_};
  out.byte(packed::roster_again);
  out.fixed(walk.event);
  out.fixed(roster.bytes);
  cursor_ = out.at;
}

[[gnu::always_inline]] inline TraceId Tape::pub(const Recorder::Pub& pub, Payload data,
                                                const std::optional<Spot>& at) {
  const TraceId event = ++ids.event;
  if (!pub.cause && --clock_countdown_ == 0) [[unlikely]]
    stamp_event_time();
  std::size_t size = 2 + 9 * packed::longest_number + pub.topic.size();
  for (const Field& field : data)
    size += packed::longest_number + field.name.size() + packed::room_for(field.value);
  if (!reserve(size)) return event;

  packed::Writer out{cursor_};
  out.byte(packed::pub);
  out.byte((pub.query ? packed::query : 0) | (pub.sender ? packed::sender : 0) |
           (pub.cause ? packed::cause : 0) | (at ? packed::spot : 0));
  out.fixed(event);
  out.text(pub.topic);
  out.number(pub.bus);
  if (pub.sender) out.number(pub.sender);
  if (pub.cause) {
    out.number(pub.cause);
    out.number(pub.cause_sub);
  }
  if (at) {
    out.number(static_cast<std::uint32_t>(at->x));
    out.number(static_cast<std::uint32_t>(at->y));
  }
  out.number(data.size());
  for (const Field& field : data) {
    out.text(field.name);
    out.value(field.value);
  }
  cursor_ = out.at;
  return event;
}

}  // namespace waydown::detail
