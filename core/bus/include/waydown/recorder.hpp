#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>

#include "waydown/payload.hpp"

namespace waydown {

namespace detail {
class BusCore;
class SignalProbe;
class Tape;
}  // namespace detail

/// Names a scope, bus, object, subscription or event in a trace. 0 is "none".
using TraceId = std::uint64_t;

/// A place in the source. It defaults to the line that makes the call.
struct Site {
  Site(const std::source_location& where = std::source_location::current())
      : file(where.file_name()), line(where.line()) {}
  /// Any other place, such as a line of a script or a level. Line 0 is left out, and so is an empty file.
  Site(std::string_view in_file, std::uint32_t at_line) : file(in_file), line(at_line), lasting_(false) {}

  std::string_view file;
  std::uint32_t line = 0;

 private:
  friend class detail::BusCore;
  bool lasting_ = true;  ///< The text of `file` lasts as long as the program, so it need not be copied.
};

/// Why a subscription ended. `bulk` is a remove-all.
enum class UnsubReason : std::uint8_t { by_hand, once, scope, bulk };

/// Writes a trace for `waydown ghosts` and `waydown debug`. Hand it to a Bus, or call the record functions
/// from a bus of your own. Copies share one trace, which ends when the last copy and the last bus are gone.
/// It belongs to one thread at a time, and never throws for a file that cannot be written: see error().
class Recorder {
 public:
  struct Options {
    std::string_view app{};  ///< The game's name, for the first line.
    bool clock = true;       ///< Stamps events with `ms`. Without it, equal runs give equal traces.
    /// In memory, records beyond this many bytes are dropped until take(), and the trace says so.
    std::size_t memory_limit = std::size_t{256} << 20;
    /// Writes to the file before and after each handler, so that after a crash `waydown ghosts` can name the
    /// one that was running. That costs a system call for each, and the trace has no answers to questions.
    bool survive_crash = false;
  };

  /// Replaces the file. Records reach it in batches: when a scope closes, and every 64 KB or 100 ms of
  /// events.
  static Recorder to_file(const std::string& path) { return to_file(path, Options()); }
  static Recorder to_file(const std::string& path, const Options& options);
  /// Keeps compact records until take().
  static Recorder in_memory() { return in_memory(Options()); }
  static Recorder in_memory(const Options& options);

  /// The records since the last take(), as whole lines of JSON. Empty for a file, and while a question is
  /// open.
  std::string take();
  /// Writes what is waiting to the file.
  void flush();
  /// Why the file could not be opened or written. Empty when all is well.
  const std::string& error() const;
  /// Stamps the records that follow with `turn`.
  void set_turn(std::int64_t turn);
  /// Call it before the game takes itself apart. Findings are judged as of now, and recording stops.
  void end();

  // The records, for a game with a bus of its own. Those that declare something return its new id.

  struct Object {
    std::string_view name{};
    std::string_view class_name{};
    TraceId scope = 0;       ///< The scope that it should end with.
    std::string_view ref{};  ///< Its id in the level.
    std::optional<Spot> at{};
  };
  struct Sub {
    std::string_view topic{};
    TraceId bus = 0;
    TraceId owner = 0;
    TraceId scope = 0;           ///< The scope that it should end with; by default its owner's.
    std::string_view handler{};  ///< Tells one owner's handlers apart.
    bool once = false;
    bool library = false;  ///< Made by engine code.
  };
  struct Pub {
    std::string_view topic{};
    TraceId bus = 0;
    TraceId sender = 0;
    TraceId cause = 0;      ///< The event whose handler published this one.
    TraceId cause_sub = 0;  ///< That handler.
    bool query = false;
  };

  TraceId open(std::string_view scope_name);
  /// The scope is over and its teardown has run. This ends no subscription.
  void close(TraceId scope);
  /// An emitter. With a scope, it becomes garbage when that scope closes.
  TraceId bus(std::string_view name, TraceId scope = 0);
  void bus_end(TraceId bus);
  TraceId object(const Object& object);
  void destroy(TraceId object);
  TraceId sub(const Sub& sub, const Site& site = std::source_location::current());
  /// `by` is the scope whose code did it.
  void unsub(TraceId sub, UnsubReason why = UnsubReason::by_hand, TraceId by = 0,
             const Site& site = std::source_location::current());
  /// A removal that matched nothing.
  void unsub_miss(std::string_view topic, TraceId bus = 0, TraceId by = 0,
                  const Site& site = std::source_location::current());
  TraceId pub(const Pub& pub, Payload data = {});
  void deliver(TraceId event, TraceId sub, const Value& answer = {});
  /// The event's last handler has returned. Only `survive_crash` needs it.
  void done(TraceId event);

 private:
  friend class Bus;
  friend class detail::SignalProbe;
  explicit Recorder(std::shared_ptr<detail::Tape> tape);
  std::shared_ptr<detail::Tape> tape_;
};

}  // namespace waydown
