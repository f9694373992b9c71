#include "core/trace/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/trace/builder.hpp"
#include "core/trace/line.hpp"
#include "core/trace/tidy.hpp"

namespace waydown::trace {

struct Reader::State {
  static constexpr std::size_t most_damage_listed = 1000;
  static constexpr Cursor most_records = 500'000'000;

  State(std::string file, Detail detail)
      : name(std::move(file)), parser(trace.text, detail), builder(trace, detail) {}

  void split(std::string_view text) {
    std::size_t unseen = text.size();  // by the parser, at the end of the text
    while (!text.empty() && !refusal) {
      const std::size_t end = text.find('\n');
      if (end == std::string_view::npos) return hold(text);
      if (held.empty() && !overlong && end <= max_line_bytes) {
        if (text.size() <= unseen) unseen = text.size() - parser.look_ahead(text);
        read_line(text.substr(0, end));
      } else {
        hold(text.substr(0, end));
        read_held();
      }
      ++line_number;
      text.remove_prefix(end + 1);
    }
  }

  void hold(std::string_view part) {
    if (overlong) return;
    overlong = held.size() + part.size() > max_line_bytes;
    if (!overlong) {
      held += part;
      return;
    }
    held = {};
    note({.kind = "limit",
          .cause = fmt::format("the line is over the limit of {} MiB", max_line_bytes >> 20)});
    if (trace.records.empty()) refuse_as_no_trace();
  }

  void read_held() {
    if (!overlong) read_line(held);
    held.clear();
    overlong = false;
  }

  void read_line(std::string_view text) {
    if (comment_line != 0) return read_untidy(text);
    const std::optional<Error> fault = parser.parse(text, line);
    if (!fault) return add_record();
    fault->kind == "syntax" ? read_untidy(text) : note(*fault);
  }

  void read_untidy(std::string_view text) {
    // A carriage return inside a line that did not parse is a line end of its own.
    for (std::size_t end = text.find('\r'); end < text.size() - 1 && !text.empty(); end = text.find('\r')) {
      if (text[end + 1] == '\r') break;
      read_tidied(text.substr(0, end));
      text.remove_prefix(end + 1);
      ++line_number;
    }
    read_tidied(text);
  }

  void read_tidied(std::string_view text) {
    bool in_comment = comment_line != 0;
    const std::string tidy = tidy_line(text, in_comment);
    comment_line = !in_comment ? 0 : comment_line != 0 ? comment_line : line_number;
    if (tidy.empty() || refusal) return;
    std::optional<Error> fault = parser.parse(tidy, line);
    if (!fault) return add_record();
    if (fault->kind != "syntax") return note(*fault);

    // What looks like a comment in a broken line must not swallow the lines after it.
    comment_line = 0;
    // A game that crashed and was started again appends its header to the line that it left unfinished.
    const std::size_t header = text.rfind(R"({"t":"trace")");
    const bool restarted = header != std::string_view::npos && header > 0;
    if (restarted || at_last_line) fault->cause = "the line is cut short, as by a crash";
    note(*fault);
    if (!restarted) return;
    fault = parser.parse(text.substr(header), line);
    if (!fault) add_record();
  }

  void add_record() {
    if (const std::optional<Error> fault = builder.add(line)) return note(*fault);
    if (!line.slip.empty())
      trace.slips.push_back(placed({.kind = "format", .cause = std::string(line.slip)}));
    const Index record = trace.size() - 1;
    if (line_number - record != line_offset) {
      line_offset = line_number - record;
      trace.line_offsets.push_back({record, line_offset});
    }
    if (trace.size() == most_records) {
      refusal =
          Error{.kind = "limit", .cause = "the trace reaches the limit of 500 million records", .file = name};
    }
  }

  Error placed(Error error) const {
    error.file = name;
    if (error.line == 0) error.line = static_cast<int>(std::min<std::int64_t>(line_number, INT32_MAX));
    return error;
  }

  void note(Error error) {
    error = placed(std::move(error));
    if (error.kind == "version") {
      refusal = std::move(error);
      return;
    }
    trace.first_gap = std::min(trace.first_gap, trace.size());
    if (++trace.damaged_lines <= most_damage_listed) trace.damage.push_back(std::move(error));
    if (trace.damaged_lines == most_damage_listed && trace.records.empty()) refuse_as_no_trace();
  }

  void refuse_as_no_trace() {
    refusal = trace.damage.front();
    refusal->cause += "; a trace has one JSON record a line, and none was found";
  }

  std::string name;
  Trace trace;
  LineParser parser;
  Builder builder;
  TextDecoder decoder;
  Line line;
  std::string held;  ///< the start of a line whose end has not come yet
  bool overlong = false;
  bool at_last_line = false;
  std::int64_t line_number = 1;
  std::int64_t line_offset = 1;
  std::int64_t comment_line = 0;  ///< where the open block comment began
  std::optional<Error> refusal;
};

Reader::Reader(std::string name, Detail detail) : state_(std::make_unique<State>(std::move(name), detail)) {}
Reader::~Reader() = default;
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;

void Reader::feed(std::string_view bytes) { state_->split(state_->decoder.decode(bytes)); }

void Reader::finish() {
  State& state = *state_;
  state.split(state.decoder.finish());
  if (state.refusal) return;
  state.at_last_line = state.held.find('\r') == std::string::npos && !state.trace.records.empty();
  state.read_held();
  state.at_last_line = false;
  if (const auto began = std::exchange(state.comment_line, 0); began != 0) {
    state.note({.kind = "syntax", .cause = "this comment is never closed", .line = static_cast<int>(began)});
  }
  if (!state.refusal && state.trace.records.empty() && !state.trace.damage.empty())
    state.refuse_as_no_trace();
}

bool Reader::pause() {
  State& state = *state_;
  bool in_comment = state.comment_line != 0;
  const std::string tidy = tidy_line(state.held, in_comment);
  if (tidy.empty() || state.refusal) return false;
  const std::optional<Error> fault = state.parser.parse(tidy, state.line);
  if (fault && fault->kind == "syntax") return true;
  state.read_held();
  return false;
}

const Trace& Reader::trace() const { return state_->trace; }
Trace Reader::take() && { return std::move(state_->trace); }
const std::optional<Error>& Reader::refusal() const { return state_->refusal; }

Result<Trace> read_trace(std::string_view bytes, std::string name) {
  Reader reader(std::move(name));
  reader.feed(bytes);
  reader.finish();
  if (reader.refusal()) return fail(*reader.refusal());
  return std::move(reader).take();
}

}  // namespace waydown::trace
