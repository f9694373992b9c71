#include "core/bus/tape.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/bus/json_line.hpp"
#include "core/bus/open_file.hpp"

namespace waydown::detail {
namespace {
constexpr std::size_t tape_block_size = std::size_t{64} << 10;
constexpr std::size_t most_spare_blocks = 64;
constexpr unsigned longest_clock_stride = 64;
constexpr std::uint64_t flush_microseconds = 100'000;
}  // namespace

Tape::Tape(const Recorder::Options& options, const std::optional<std::string>& path)
    : memory_limit_(path ? SIZE_MAX : options.memory_limit),
      survives_crash_(path && options.survive_crash),
      clock_(options.clock),
      path_(path) {
  std::string json;
  JsonLine(json, "trace").always("version", 1).text("app", options.app).flag("done", survives_crash_);
  line(json);
  if (!path) return;
  file_ = open_for_writing(*path);
  if (!file_) fail("open");
  flush();
}

Tape::~Tape() {
  if (cursor_ == shutdown_to_) cursor_ = shutdown_from_;
  if (path_) end();
  // A one-line recording has no place to look at error(), and a missing trace must not be a riddle.
  if (!error_.empty() && !error_seen_) std::fprintf(stderr, "waydown: %s\n", error_.c_str());
}

void Tape::fail(std::string_view verb) {
  const std::string cause = std::generic_category().message(errno);
  if (error_.empty()) error_ = *path_ + ": cannot " + std::string(verb) + " the trace: " + cause;
  seal_block();
  stage_ = Stage::ended;
}

const std::string& Tape::error() {
  error_seen_ = !error_.empty();
  return error_;
}

void Tape::seal_block() {
  if (cursor_) blocks_.back().used = static_cast<std::size_t>(cursor_ - blocks_.back().bytes.get());
  cursor_ = limit_ = shutdown_from_ = shutdown_to_ = nullptr;
}

bool Tape::grow(std::size_t size) {
  flush();
  seal_block();
  if (stage_ != Stage::recording) return false;
  size = std::max(size, tape_block_size);
  full_ = full_ || (held_ && held_ + size > memory_limit_);
  if (full_) return false;
  held_ += size;
  if (size == tape_block_size && !spare_blocks_.empty()) {
    blocks_.push_back(std::move(spare_blocks_.back()));
    spare_blocks_.pop_back();
  } else {
    blocks_.push_back({std::make_unique_for_overwrite<char[]>(size), size});
  }
  cursor_ = blocks_.back().bytes.get();
  limit_ = cursor_ + size;
  return true;
}

std::string Tape::unpack_all() {
  // An answer is written into its delivery's line, so that line cannot leave before it.
  if (open_questions_ && stage_ == Stage::recording) return {};
  catch_up();
  seal_block();
  ++batch_;
  for (Block& block : blocks_) {
    unpacker_.unpack({block.bytes.get(), block.used});
    if (block.size == tape_block_size && spare_blocks_.size() < most_spare_blocks)
      spare_blocks_.push_back(std::move(block));
  }
  blocks_.clear();
  held_ = 0;
  std::string text = unpacker_.finish();
  if (dropped_) {
    JsonLine(text, "dropped").always("count", std::exchange(dropped_, 0));
    text += "}\n";
  }
  if (std::exchange(full_, false) && turn_) stamp(packed::turn, static_cast<std::uint64_t>(*turn_));
  if (stage_ == Stage::ending) {
    text += "{\"t\":\"end\"}\n";
    stage_ = Stage::ended;
  }
  return text;
}

std::string Tape::take() {
  clock_countdown_ = 1;
  return path_ ? std::string() : unpack_all();
}

void Tape::flush() {
  clock_countdown_ = 1;
  if (!file_) return;
  const std::string text = unpack_all();
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0)
    fail("write");
  if (stage_ == Stage::ended && std::fclose(std::exchange(file_, nullptr)) != 0) fail("write");
}

void Tape::end() {
  if (stage_ != Stage::recording) return;
  catch_up();
  stage_ = Stage::ending;
  seal_block();
  flush();
}

void Tape::stamp(packed::Tag tag, std::uint64_t number) {
  if (!make_room(1 + packed::longest_number)) return;
  packed::Writer out{cursor_};
  out.byte(tag);
  out.number(number);
  cursor_ = out.at;
}

void Tape::set_turn(std::int64_t turn) {
  clock_countdown_ = 1;
  if (std::exchange(turn_, turn) != turn) stamp(packed::turn, static_cast<std::uint64_t>(turn));
}

void Tape::stamp_time() {
  if (!clock_) return;
  microseconds_ = static_cast<std::uint64_t>((Clock::now() - start_) / std::chrono::microseconds(1));
  if (microseconds_ - flushed_at_ >= flush_microseconds) {
    flushed_at_ = microseconds_;
    flush();
  }
  stamp(packed::time, microseconds_);
}

/// Reading the clock costs more than a whole publish. So while events come faster than two a microsecond,
/// it is read for fewer and fewer of them, and the others carry no time.
void Tape::stamp_event_time() {
  const std::uint64_t before = microseconds_;
  stamp_time();
  const bool burst = !clock_ || 2 * (microseconds_ - before) <= clock_stride_;
  clock_countdown_ = clock_stride_ = burst ? std::min(2 * clock_stride_, longest_clock_stride) : 1;
}

void Tape::line(std::string_view json) {
  write_line(json);
  if (survives_crash_) flush();
}

void Tape::done(TraceId event) {
  if (!survives_crash_) return;
  std::string json;
  JsonLine(json, "done").always("event", event);
  line(json);
}

void Tape::write_line(std::string_view json) {
  clock_countdown_ = 1;
  stamp_time();
  if (!reserve(1 + packed::longest_number + json.size())) return;
  packed::Writer out{cursor_};
  out.byte(packed::line);
  out.text(json);
  cursor_ = out.at;
}

void Tape::line_unless_last(std::string_view json) {
  // With room made first and the clock held, nothing is flushed between the two marks.
  make_room(1 + packed::longest_number + json.size());
  if (cursor_ != shutdown_to_) shutdown_from_ = cursor_;
  const bool clock = std::exchange(clock_, false);
  write_line(json);
  clock_ = clock;
  shutdown_to_ = cursor_;
}

void Tape::write_delivery(packed::Tag tag, TraceId event, TraceId sub) {
  if (!reserve(1 + 2 * packed::longest_number)) return;
  packed::Writer out{cursor_};
  out.byte(tag);
  out.number(event);
  out.number(sub);
  cursor_ = out.at;
}

void Tape::write_deliveries(Walk& walk) {
  // Marked as written first, since writing a record catches up too.
  for (std::size_t position = std::exchange(walk.written, walk.reached); position < walk.reached;
       ++position) {
    if (const TraceId sub = walk.entries[position].trace_id) deliver(walk.event, walk.running_sub = sub);
  }
}

void Tape::write_rest(Walk& walk, Roster& roster) {
  if (walk.written || !make_room(1 + (2 + walk.reached) * packed::longest_number))
    return write_deliveries(walk);
  packed::Writer out{cursor_};
  out.byte(packed::roster);
  out.fixed(walk.event);
  roster = {out.at, batch_};
  out.number(walk.reached);
  for (const Entry& entry : walk.entries) out.number(entry.trace_id);
  cursor_ = out.at;
}

void Tape::asked(TraceId event, TraceId sub) {
  // The line must be in the file before its answer is known.
  if (survives_crash_) return deliver(event, sub);
  write_delivery(packed::asked, event, sub);
  ++open_questions_;
}

void Tape::answered(const Value& answer) {
  if (survives_crash_) return;
  if (make_room(1 + packed::room_for(answer))) {
    packed::Writer out{cursor_};
    out.byte(packed::answered);
    out.value(answer);
    cursor_ = out.at;
  }
  --open_questions_;
}

}  // namespace waydown::detail
