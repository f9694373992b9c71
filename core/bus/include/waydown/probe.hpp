#pragma once

#include <string_view>

#include "waydown/recorder.hpp"

/// Tells the adapters for EnTT, libsigc++ and Boost.Signals2 where levels begin and end. Any thread may call
/// these.
namespace waydown::probe {

/// A level begins: what connects from now on ought to end with it. If one of this name is open, it is closed
/// first. Unless start() was called, the first call starts `trace.jsonl`, recorded so as to survive a crash.
void open(std::string_view level);
/// The level is over and its clean-up has run. This disconnects nothing.
void close(std::string_view level);
/// Call it before the game takes itself apart: findings are judged as of now. Leaving main() does it too.
void end();
/// Records to `recorder` from now on, with no level open. Until end(), no other thread may use the recorder.
void start(const Recorder& recorder);

}  // namespace waydown::probe
