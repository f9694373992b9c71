#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/trace/trace.hpp"

namespace waydown::trace {

constexpr std::size_t max_line_bytes = std::size_t{16} << 20;
constexpr std::size_t max_line_nesting = 256;

/// `findings` leaves out what only the debugger's panels show: payloads, and the tables' history.
enum class Detail { findings, everything };

/// Builds a Trace from JSON Lines that arrive in pieces, cut anywhere.
/// A line that cannot be used is noted in Trace::damage, and reading goes on.
class Reader {
 public:
  /// `name` stands for the file in errors.
  explicit Reader(std::string name = {}, Detail detail = Detail::everything);
  ~Reader();
  Reader(Reader&&) noexcept;
  Reader& operator=(Reader&&) noexcept;

  void feed(std::string_view bytes);
  /// No more is coming: reads a last line that has no line end.
  void finish();
  /// More may come: reads such a line only if it is a whole record. Says whether a part of a line is left.
  bool pause();

  const Trace& trace() const;
  Trace take() &&;
  /// Why reading has stopped, such as a newer version; after finish(), also that this is no trace at all.
  const std::optional<Error>& refusal() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads a whole trace.
Result<Trace> read_trace(std::string_view bytes, std::string name = {});

}  // namespace waydown::trace
