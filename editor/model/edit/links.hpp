#pragma once

#include <cstddef>
#include <vector>

#include "editor/model/edit/wiring.hpp"

// The links that a level has.
namespace waydown::editor {

std::vector<Link> links_from(const LevelIndex& index, Part source, std::size_t most);
std::vector<Link> links_to(const LevelIndex& index, Part target, std::size_t most);
/// Whether it joins one of several like keys to a lock that any of them opens, and so says nothing of the
/// two.
bool is_one_of_many(const LevelIndex& index, const Link& link);

/// Removes a link, and its topic if nothing else hears it.
Level unwire(const LevelIndex& index, const Link& link);

}  // namespace waydown::editor
