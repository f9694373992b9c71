#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "core/level/types/type.hpp"
#include "core/proof/proof.hpp"
#include "tests/play/cases.hpp"

namespace waydown::test {

/// WAYDOWN_SEEDS asks for a longer run, and WAYDOWN_FIRST_SEED for other levels.
template <class Check>
void for_each_seed(unsigned share, const Check& check) {
  const auto number = [](const char* name, unsigned otherwise) {
    const char* asked = std::getenv(name);
    return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : otherwise;
  };
  const unsigned first = number("WAYDOWN_FIRST_SEED", 0);
  const unsigned end = first + std::max(1U, number("WAYDOWN_SEEDS", 1000) / share);
  for (unsigned seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(seed);
  }
}

/// All of a proof that is the same whichever shortest plays it picks: by finding, the length of its moves.
inline std::map<std::string, int> answers_of(const proof::Proof& proof) {
  std::map<std::string, int> answers;
  if (proof.solution) answers["solution"] = static_cast<int>(proof.solution->size());
  for (const Problem& finding : proof.findings) {
    // What else a search has seen when it stops at a loop depends on the order it went in.
    if (finding.kind == "event-loop") return {{"event-loop", static_cast<int>(finding.moves->size())}};
    const std::string& subject = finding.mechanic.empty() ? finding.object : finding.mechanic;
    answers[subject.empty() ? finding.kind : finding.kind + " " + subject] =
        finding.moves ? static_cast<int>(finding.moves->size()) : -1;
  }
  return answers;
}

/// The same without the lengths, and with the verdicts on lessons.
inline std::set<std::string> verdicts_of(const proof::Proof& proof) {
  std::set<std::string> verdicts;
  for (const auto& [name, length] : answers_of(proof)) verdicts.insert(name);
  for (const proof::Mechanic& mechanic : proof.mechanics) {
    if (mechanic.always_taught == true && !verdicts.contains("event-loop"))
      verdicts.insert("teaches " + mechanic.name);
  }
  return verdicts;
}

/// Whether the object fires in these moves on the real bus. A listener of its own makes the crawl show that.
inline bool fires_in_play(Level level, const std::string& id, const std::string& moves) {
  const auto index = std::ranges::find(level.objects, id, &Object::id) - level.objects.begin();
  Object& object = level.objects.edit(index);
  const std::string own = object.publishes;
  object.publishes = "spied";
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    std::vector<Reaction> heard;
    for (const Reaction& reaction : level.objects[i].on) {
      heard.push_back(reaction);
      if (reaction.topic == own) heard.emplace_back(reaction).topic = "spied";
    }
    level.objects.edit(i).on = heard;
  }
  level.objects.push_back({.id = "spy", .type = "counter", .on = {{.topic = "spied", .say = "fired"}}});
  return std::ranges::count(played(level, moves).outcome().crawl, "spy", &play::CrawlLine::source) > 0;
}

/// A `once` entry would hear the spy's topic and the true one.
inline bool can_spy_on(const Level& level, const std::string& id) {
  const Object& object = *std::ranges::find(level.objects, id, &Object::id);
  return !object.type->uses(Op::done) && std::ranges::none_of(level.objects, [&](const Object& hearer) {
    return std::ranges::any_of(hearer.on,
                               [&](const Reaction& on) { return on.once && on.topic == object.publishes; });
  });
}

inline void expect_order_in_play(const Level& level, const Problem& finding) {
  const Object& object = *std::ranges::find(level.objects, finding.object, &Object::id);
  const std::string& moves = *finding.moves;
  const auto expect = [&](const std::string& id, const std::string& part, bool fires) {
    EXPECT_TRUE(!can_spy_on(level, id) || fires_in_play(level, id, part) == fires) << id << " in " << part;
  };
  if (finding.kind == "untaught") expect(object.taught_by, moves.substr(0, moves.size() - 1), false);
  if (finding.kind == "skippable" || finding.kind == "missable") expect(object.id, moves, false);
  if (finding.kind == "out-of-order") {
    expect(object.id, moves, true);
    expect(object.after, moves, false);
  }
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
    if (!finding.moves) continue;
    SCOPED_TRACE(finding.message + " " + *finding.moves);
    play::Game game = played(level, *finding.moves);
    EXPECT_EQ(game.error().has_value(), finding.kind == "event-loop");
    EXPECT_EQ(game.outcome().turns, std::ssize(*finding.moves));
    EXPECT_TRUE(finding.kind != "skippable" || game.outcome().won);
    EXPECT_TRUE((finding.kind != "softlock" && finding.kind != "missable") || !game.over());
    if (!finding.object.empty()) expect_order_in_play(level, finding);
    if (finding.kind == "softlock") {
      EXPECT_EQ(game.outcome().player, finding.at);
      game.play(*proof.solution + *proof.solution);
      EXPECT_FALSE(game.outcome().won);
    }
  }
}

}  // namespace waydown::test
