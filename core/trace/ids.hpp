#pragma once

#include <string>
#include <string_view>

#include "core/trace/trace.hpp"

// The names under which findings are accepted. Users keep them in files, so nothing that goes into one may
// change.
namespace waydown::trace {

enum class FindingKind : std::uint8_t { ghost, duplicate, lost_listener, pile_up };

FindingKind kind_of(Rule rule);
/// "ghost", "duplicate", "lost-listener" or "pile-up".
std::string_view name_of(FindingKind kind);

std::string lasting_id(Rule rule, const IdKey& key);

/// Whether a script's name, seen without its folder, may be one that changes with each build.
bool may_have_hash(std::string_view file_name);

/// The id that version 1 gave this finding, which went by the line that called the bus, in the file that ran.
/// `bundle` names that file in another build; the result is empty when it is another script altogether.
std::string first_release_id(const Trace& trace, const Group& group, std::string_view bundle = {});

}  // namespace waydown::trace
