#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/level/campaign.hpp"
#include "core/proof/proof.hpp"
#include "editor/cli/maps.hpp"

// What `waydown check` prints and writes.
namespace waydown::cli {

struct CheckedLevel {
  std::string file;
  std::vector<Problem> findings;  ///< validation's and the proof's, errors first
  proof::Proof proof;
  const import::Dungeon* map = nullptr;  ///< if the level is another editor's map
};

/// Lines as a compiler prints them, FILE:LINE where a finding is about an object, ending with the verdict.
std::string checked_text(const CheckedLevel& checked);
std::string checked_json(const CheckedLevel& checked);

/// Writes LEVEL.solution.replay.json, LEVEL.softlock.replay.json and so on into one folder.
class WitnessWriter {
 public:
  explicit WitnessWriter(Path folder) : folder_(std::move(folder)) {}
  Result<> write(const LoadedLevel& level, const proof::Proof& proof);

 private:
  Result<> write_one(const LoadedLevel& level, const std::string& what, const std::string& moves);

  Path folder_;
  std::set<std::string> names_;  ///< written in this run, so that no witness replaces another
};

}  // namespace waydown::cli
