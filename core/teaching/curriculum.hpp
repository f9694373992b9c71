#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/level/problem.hpp"
#include "core/teaching/course.hpp"

namespace waydown::proof {
struct Proof;
}

// Levels against mechanics. docs/teaching.md says what each word means.
namespace waydown::teaching {

enum class Lesson { none, unknown, unskippable, skippable, unwinnable };
/// Whether a player can meet the mechanic here before any lesson on it.
enum class Untaught { no, unknown, yes };

struct CurriculumCell {
  std::vector<std::string> teachers;
  std::vector<std::string> objects;
  Lesson lesson = Lesson::none;
  std::optional<std::string> skipping_win;
  Untaught untaught = Untaught::no;
  std::optional<Problem> finding;
};

struct MechanicRow {
  std::string name;
  bool taught = false;                      ///< by any level; if not, nothing is proved about it
  std::optional<std::size_t> first_needed;  ///< the first level that has it
  std::vector<CurriculumCell> cells;        ///< by level
};

/// The mechanics that a level's objects teach.
std::set<std::string> lessons_of(const Level& level);

/// Those that are taught come first, each in the order of the levels. `proofs` has one for each level, or
/// null while there is none. A proof that took no mechanic for known serves for any order of the levels.
std::vector<MechanicRow> curriculum_of(const Course& course, std::span<const proof::Proof* const> proofs);

/// What `check --curriculum` prints.
std::string curriculum_text(const Course& course, const std::vector<MechanicRow>& rows);
std::string curriculum_json(const Course& course, const std::vector<MechanicRow>& rows);

}  // namespace waydown::teaching
