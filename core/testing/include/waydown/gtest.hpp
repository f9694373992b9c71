#pragma once

#include <gtest/gtest.h>

#include <string>

#include "waydown/ghost_check.hpp"

namespace waydown {

/// `EXPECT_TRUE(waydown::no_ghosts(check))` fails a GoogleTest test and prints the findings.
inline ::testing::AssertionResult no_ghosts(GhostCheck& check,
                                            GhostCheck::Report report = GhostCheck::Report::everything) {
  const std::string findings = check.findings(report);
  return findings.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << '\n' << findings;
}

}  // namespace waydown
