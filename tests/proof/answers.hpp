#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "core/proof/proof.hpp"
#include "tests/play/cases.hpp"

namespace waydown::test {

/// All of a proof that is the same whichever shortest plays it picks: by finding, the length of its moves.
inline std::map<std::string, int> answers_of(const proof::Proof& proof) {
  std::map<std::string, int> answers;
  if (proof.solution) answers["solution"] = static_cast<int>(proof.solution->size());
  for (const Problem& finding : proof.findings) {
    // What else a search has seen when it stops at a loop depends on the order it went in.
    if (finding.kind == "event-loop") return {{"event-loop", static_cast<int>(finding.moves->size())}};
    const std::string name = finding.object.empty() ? finding.kind : finding.kind + " " + finding.object;
    answers[name] = finding.moves ? static_cast<int>(finding.moves->size()) : -1;
  }
  return answers;
}

/// The announcer gets a line of its own, so that play mode's crawl shows when it fired.
inline void expect_untaught_in_play(Level level, const Problem& finding) {
  const Object pupil = *std::ranges::find(level.objects, finding.object, &Object::id);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (level.objects[i].id == pupil.taught_by) level.objects.edit(i).messages = {"taught"};
  }
  const std::string& moves = *finding.moves;
  const play::Game before = played(level, moves.substr(0, moves.size() - 1));
  EXPECT_FALSE(before.over());
  EXPECT_EQ(std::ranges::count(before.outcome().crawl, "taught", &play::CrawlLine::text), 0);
  const std::map<char, Tile> steps = {{'U', {0, -1}}, {'D', {0, 1}}, {'L', {-1, 0}}, {'R', {1, 0}}};
  const Tile aim = before.outcome().player + steps.at(moves.back());
  EXPECT_TRUE(std::ranges::any_of(before.scene().figures, [&](const play::Figure& figure) {
    return figure.object->id == pupil.id && !figure.hidden && !figure.gone && figure.area.contains(aim) &&
           !figure.area.contains(before.outcome().player);
  }));
}

/// Plays the solution and every witness on the real bus.
inline void expect_true_in_play(const Level& level, const proof::Proof& proof) {
  if (proof.solution) {
    play::Game game = played(level, "");
    for (std::size_t i = 0; i < proof.solution->size(); ++i) {
      EXPECT_FALSE(game.over());
      game.move((*proof.solution)[i]);
      EXPECT_EQ(game.outcome().player, proof.path.at(i + 1));
    }
    EXPECT_TRUE(game.outcome().won);
  }
  for (const Problem& finding : proof.findings) {
    SCOPED_TRACE(finding.message);
    if (finding.kind == "untaught") expect_untaught_in_play(level, finding);
    if (finding.kind == "event-loop") {
      EXPECT_TRUE(played(level, *finding.moves).error());
    }
    if (finding.kind == "softlock") {
      play::Game game = played(level, *finding.moves);
      EXPECT_FALSE(game.over());
      EXPECT_EQ(game.outcome().player, finding.at);
      game.play(*proof.solution + *proof.solution);
      EXPECT_FALSE(game.outcome().won);
    }
  }
}

}  // namespace waydown::test
