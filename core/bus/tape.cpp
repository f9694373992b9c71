#include "core/bus/tape.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/bus/json_line.hpp"

namespace waydown::detail {
namespace {
constexpr std::size_t tape_block_size = std::size_t{64} << 10;
constexpr std::uint64_t flush_microseconds = 100'000;
}  // namespace

Tape::Tape(const Recorder::Options& options) : memory_limit_(options.memory_limit), clock_(options.clock) {
  std::string json;
  JsonLine(json, "trace").always("version", 1).text("app", options.app);
  line(json);
}

Tape::~Tape() {
  if (cursor_ == shutdown_to_) cursor_ = shutdown_from_;
  if (path_) end();
  // A one-line recording has no place to look at error(), and a missing trace must not be a riddle.
  if (!error_.empty() && !error_seen_) std::fprintf(stderr, "waydown: %s\n", error_.c_str());
}

void Tape::write_to(const std::string& path) {
  path_ = path;
  memory_limit_ = SIZE_MAX;
  file_ = std::fopen(path.c_str(), "wb");
  if (!file_) fail("open");
  flush();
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
  cursor_ = blocks_.emplace_back(Block{std::make_unique_for_overwrite<char[]>(size)}).bytes.get();
  limit_ = cursor_ + size;
  return true;
}

std::string Tape::unpack_all() {
  // An answer is written into its delivery's line, so that line cannot leave before it.
  if (open_questions_ && stage_ == Stage::recording) return {};
  seal_block();
  for (const Block& block : blocks_) unpacker_.unpack({block.bytes.get(), block.used});
  blocks_.clear();
  held_ = last_event_ = last_sub_ = 0;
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

std::string Tape::take() { return path_ ? std::string() : unpack_all(); }

void Tape::flush() {
  if (!file_) return;
  const std::string text = unpack_all();
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0)
    fail("write");
  if (stage_ == Stage::ended && std::fclose(std::exchange(file_, nullptr)) != 0) fail("write");
}

void Tape::end() {
  if (stage_ != Stage::recording) return;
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
  if (std::exchange(turn_, turn) != turn) stamp(packed::turn, static_cast<std::uint64_t>(turn));
}

void Tape::stamp_time() {
  if (!clock_) return;
  const auto now = static_cast<std::uint64_t>((Clock::now() - start_) / std::chrono::microseconds(1));
  if (std::exchange(microseconds_, now) == now) return;
  if (now - flushed_at_ >= flush_microseconds) {
    flushed_at_ = now;
    flush();
  }
  stamp(packed::time, now);
}

void Tape::line(std::string_view json) {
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
  line(json);
  clock_ = clock;
  shutdown_to_ = cursor_;
}

TraceId Tape::pub(const Recorder::Pub& pub, Payload data, const std::optional<Spot>& at) {
  const TraceId event = ++ids.event;
  // Reading the clock costs more than all the rest, so what a handler publishes shares its cause's time.
  if (!pub.cause) stamp_time();
  std::size_t size = 2 + 9 * packed::longest_number + pub.topic.size();
  for (const Field& field : data)
    size += packed::longest_number + field.name.size() + packed::room_for(field.value);
  if (!reserve(size)) return event;

  packed::Writer out{cursor_};
  out.byte(packed::pub);
  out.byte((pub.query ? packed::query : 0) | (pub.sender ? packed::sender : 0) |
           (pub.cause ? packed::cause : 0) | (at ? packed::spot : 0));
  out.number(event);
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
  return last_event_ = event;
}

void Tape::deliver_in_full(packed::Tag tag, TraceId event, TraceId sub) {
  if (!reserve(1 + 2 * packed::longest_number)) return;
  packed::Writer out{cursor_};
  out.byte(tag);
  out.number(last_event_ = event);
  out.number(last_sub_ = sub);
  cursor_ = out.at;
}

void Tape::asked(TraceId event, TraceId sub) {
  deliver_in_full(packed::asked, event, sub);
  ++open_questions_;
}

void Tape::answered(const Value& answer) {
  if (make_room(1 + packed::room_for(answer))) {
    packed::Writer out{cursor_};
    out.byte(packed::answered);
    out.value(answer);
    cursor_ = out.at;
  }
  --open_questions_;
}

}  // namespace waydown::detail
