#pragma once

#include <string>

#include "core/trace/findings.hpp"

namespace waydown::trace {

/// Writes the sentences of a finding that has its members.
void put_into_words(const Trace& trace, Finding& finding, Cursor at);

/// A place that belongs to `sub`, as "file:line".
std::string site_for_people(const Trace& trace, const Subscription& sub, Text site);

}  // namespace waydown::trace
