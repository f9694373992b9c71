#pragma once

#include <string>

#include "waydown/recorder.hpp"

namespace waydown {

/// Finds ghosts in a test, by the rules of `waydown ghosts`. Link with waydown::testing.
class GhostCheck {
 public:
  /// `confirmed` lets suspects pass: a ghost with no owner is one until a second scope leaks it too.
  enum class Report { everything, confirmed };

  GhostCheck();
  GhostCheck(const GhostCheck&) = delete;
  GhostCheck& operator=(const GhostCheck&) = delete;

  /// Hand it to the game's Bus, or write records to it. Leave its take() to this class.
  Recorder& recorder() { return recorder_; }
  /// The findings so far, each with its source line and its fix. Empty when there is none.
  std::string findings(Report report = Report::everything);

 private:
  Recorder recorder_;
  std::string trace_;
};

}  // namespace waydown
