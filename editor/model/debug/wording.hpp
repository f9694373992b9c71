#pragma once

#include <string>
#include <string_view>

#include "core/trace/trace.hpp"

// Parts of a trace as phrases for the panels.
namespace waydown::editor {

/// Whether a healthy subscription repeats another that is still listening.
bool is_double(const trace::Trace& trace, const trace::Subscription& sub, trace::Cursor cursor);
/// "live", "double", "ghost" or "ended".
std::string_view state_word(const trace::Trace& trace, const trace::Subscription& sub, trace::Cursor cursor);
/// The start of a sentence: The listener "pay" of banker (game.js:4).
std::string listener_text(const trace::Trace& trace, trace::Index sub);
/// How a subscription ended, to follow its subscriber's name: "was removed by Level#2 at game.js:9".
std::string ending_text(const trace::Trace& trace, const trace::Subscription& sub);
/// One sentence on how a subscription stands at a moment.
std::string standing_text(const trace::Trace& trace, trace::Index sub, trace::Cursor cursor);
/// What a record did: key heard "secret".
std::string record_text(const trace::Trace& trace, trace::Index record);

}  // namespace waydown::editor
