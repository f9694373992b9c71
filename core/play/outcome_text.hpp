#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/play/outcome.hpp"

// The parts of an outcome as JSON, which `play --json`, replay files and their differences all use.
namespace waydown::play {

std::string tile_json(Tile tile);
std::string keys_json(const std::map<std::string, int, std::less<>>& keys);
std::string line_json(const CrawlLine& line);

}  // namespace waydown::play
