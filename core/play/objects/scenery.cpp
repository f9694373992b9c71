#include "core/play/rules/parts.hpp"

namespace waydown::play {
namespace {

std::string describe_decor(const Context& /*game*/, const Actor& decor) { return decor.object->name; }

}  // namespace

// The two types that do nothing but be seen, and follow their `on` entries.

const Conduct start_conduct{.site = std::source_location::current()};

const Conduct decor_conduct{.site = std::source_location::current(), .describe = describe_decor};

}  // namespace waydown::play
