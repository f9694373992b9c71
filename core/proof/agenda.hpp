#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/proof/model/model.hpp"

namespace waydown::proof {

/// What a question means to a designer.
struct Subject {
  enum class Kind : std::uint8_t {
    win,
    loop,
    softlock,
    untaught,
    untaught_mechanic,
    lesson_skipped,
    skippable,
    out_of_order,
    missable,
    ever_done,
    ever_touched,
    ever_fires
  };

  Kind kind = Kind::win;
  std::uint32_t index = 0;  ///< of the object, or for the two kinds about one, of the mechanic
};

/// All that a proof asks of a level.
struct Agenda {
  Agenda(const Model& model, const Options& options);

  Questions questions;
  std::vector<Subject> subjects;  ///< one for each question
  std::vector<Mechanic> mechanics;
};

/// Those that the level teaches, or has and its campaign teaches, with no verdicts yet.
std::vector<Mechanic> mechanics_of(const Level& level, const Curriculum& curriculum);

}  // namespace waydown::proof
