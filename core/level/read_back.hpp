#pragma once

#include <string>

#include "core/level/campaign.hpp"

// Whatever Waydown writes, it must read. An edit can pass a limit of the readers, so text that is to be saved
// goes through them first.
namespace waydown {

/// The canonical form, or why it would not open again from `file`.
Result<std::string> readable_text(const Level& level, const Path& file);
Result<std::string> readable_text(const Campaign& campaign, const Path& file);

}  // namespace waydown
