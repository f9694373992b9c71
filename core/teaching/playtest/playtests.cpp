#include "core/teaching/playtest/playtests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "core/base/text.hpp"
#include "core/play/game.hpp"
#include "core/proof/proof.hpp"
#include "core/teaching/curriculum.hpp"

namespace waydown::teaching {
namespace {

/// A pause is a hesitation if it is this much longer than it takes to read what was just said.
constexpr double hesitation_seconds = 3;
constexpr double letters_read_in_a_second = 15;

std::optional<double> median_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void sort_moments(LevelFigures& figures) {
  std::ranges::stable_sort(figures.moments, {},
                           [](const Moment& each) { return std::pair(each.play, each.after); });
}

/// A tester may save a run, play on and save it again. Only the fullest save counts.
void drop_earlier_saves(RunPile& pile) {
  const auto fullness = [](const Run& run) {
    const Attempt& last = run.attempts.back();
    return std::tuple(run.attempts.size(), last.moves.size(), last.notes.size(), last.seconds,
                      run.tester.size());
  };
  std::vector<Run> kept;
  std::unordered_map<std::string, std::size_t> places;
  for (Run& run : pile.runs) {
    const auto [place, is_new] = places.try_emplace(run.id, kept.size());
    if (is_new || run.id.empty()) {
      kept.push_back(std::move(run));
      continue;
    }
    Run& other = kept[place->second];
    if (fullness(run) > fullness(other)) std::swap(run, other);
    if (run.file != other.file)
      pile.skipped.push_back(
          {.kind = "duplicate", .cause = other.file + " holds all of the same run", .file = run.file});
  }
  pile.runs = std::move(kept);
}

/// What one tester has been told and has met, so far.
struct Learner {
  std::set<std::string> lessons;
  std::set<std::pair<std::size_t, std::string>> fired;     ///< a level, and the id of a lesson in it
  std::set<std::pair<std::size_t, std::string>> reported;  ///< a level, and a mechanic
  /// Levels that they played in another version, which may have taught them what this one teaches.
  std::set<std::size_t> older_levels;
  bool played_unknown_level = false;
};

/// One attempt, played again.
struct Replayed {
  std::size_t level = 0;
  Play play;
  std::vector<Tile> tiles;  ///< at the start and after each turn
  std::vector<Moment> moments;
};

class Study {
 public:
  explicit Study(Playtests& made) : made_(made), tallies_(made.course.levels.size()) {
    made.levels.resize(made.course.levels.size());
    for (const CourseLevel& each : made.course.levels) {
      const std::optional<Error> error = play::why_unplayable(each.level);
      fingerprints_.push_back(error ? "unplayable" : fingerprint_of(each.level));
      taught_.merge(lessons_of(each.level));
      if (error) {
        made.remarks.push_back({.kind = error->kind,
                                .cause = "no attempt can be played again: " + error->cause,
                                .file = each.file.empty() ? each.title : to_utf8(each.file)});
      }
    }
  }

  void add(Run run) {
    Learner learner;
    std::vector<Replayed> all;
    std::vector<Error> remarks;
    const auto remark = [&](const char* kind, std::string cause) {
      Error made{.kind = kind, .cause = std::move(cause), .file = run.file};
      if (std::ranges::find(remarks, made) == remarks.end()) remarks.push_back(std::move(made));
    };
    for (std::size_t index = 0; index < run.attempts.size(); ++index) {
      const Attempt& attempt = run.attempts[index];
      const std::optional<std::size_t> level = level_of(attempt);
      if (!level) {
        learner.played_unknown_level = true;
        remark("unknown-level",
               fmt::format("its level '{}' is not in '{}'", attempt.name, made_.course.title));
        for (const Note& note : attempt.notes)
          remark("unknown-level", fmt::format("its note in '{}': {}", attempt.name, note.text));
        continue;
      }
      Replayed& replayed = all.emplace_back(Replayed{*level, {.run = made_.runs.size(), .attempt = index}});
      if (fingerprints_[*level] != attempt.fingerprint) {
        take_older(attempt, learner, replayed);
        remark("older-version",
               fmt::format("made on an older version of '{}', so it is not in that level's figures",
                           made_.course.levels[*level].title));
      } else if (!replay(attempt, index + 1 == run.attempts.size(), learner, replayed)) {
        return made_.skipped.push_back(
            {.kind = "format",
             .cause = fmt::format("the moves do not end as the run says ({})", name_of(attempt.end)),
             .file = run.file,
             .json_path = fmt::format("attempts[{}]", index)});
      }
    }
    if (all.empty()) {
      return made_.skipped.push_back(
          {.kind = "unknown-level",
           .cause = fmt::format("none of its levels is in '{}'", made_.course.title),
           .file = run.file});
    }
    made_.runs.push_back(std::move(run));
    made_.remarks.insert(made_.remarks.end(), remarks.begin(), remarks.end());
    for (Replayed& replayed : all) count(replayed);
  }

  void finish() {
    for (std::size_t level = 0; level < tallies_.size(); ++level) {
      LevelFigures& figures = made_.levels[level];
      for (const auto& [place, tile] : tallies_[level].tiles) figures.heat.push_back(tile.heat);
      figures.median_moves = median_of(std::move(tallies_[level].winning_turns));
      figures.median_seconds = median_of(std::move(tallies_[level].winning_seconds));
      sort_moments(figures);
    }
  }

 private:
  static constexpr std::size_t no_run = -1;
  struct TileTally {
    TileHeat heat;
    std::size_t last_run = no_run;
  };
  struct Tally {
    std::map<std::pair<int, int>, TileTally> tiles;
    std::vector<double> winning_turns;
    std::vector<double> winning_seconds;
    std::size_t last_run = no_run;
    std::size_t last_winner = no_run;
    double seconds = 0;  ///< of the last run
  };

  /// Levels may have been moved or renamed since, so its place only tells equals apart.
  std::optional<std::size_t> level_of(const Attempt& attempt) const {
    std::optional<std::size_t> best;
    int best_score = 1;
    for (std::size_t level = 0; level < fingerprints_.size(); ++level) {
      const int score = (fingerprints_[level] == attempt.fingerprint ? 4 : 0) +
                        (made_.course.levels[level].title == attempt.name ? 2 : 0) +
                        (level == attempt.level ? 1 : 0);
      if (score > best_score) std::tie(best, best_score) = std::pair(level, score);
    }
    return best;
  }

  void take_older(const Attempt& attempt, Learner& learner, Replayed& replayed) const {
    replayed.play.older = true;
    if (learner.older_levels.insert(replayed.level).second)
      learner.lessons.merge(lessons_of(made_.course.levels[replayed.level].level));
    for (const Note& note : attempt.notes)
      replayed.moments.push_back({.after = note.after, .text = note.text});
  }

  bool lacks_lesson(const Learner& learner, std::size_t level, const Object& object) const {
    const std::string& mechanic = mechanic_of(object);
    if (taught_.contains(mechanic) && !learner.lessons.contains(mechanic) && !learner.played_unknown_level)
      return true;
    return !object.taught_by.empty() && !learner.fired.contains({level, object.taught_by}) &&
           !learner.older_levels.contains(level);
  }

  /// False if the moves do not end as the attempt says.
  bool replay(const Attempt& attempt, bool is_last, Learner& learner, Replayed& replayed) const {
    const std::size_t level = replayed.level;
    std::vector<const Object*> touched;
    std::set<const Object*> lessons_fired;
    const auto on_deed = [&](play::Deed deed, const Object& object) {
      if (deed == play::Deed::touched) touched.push_back(&object);
      if (deed == play::Deed::fired && !object.type->lesson.empty()) lessons_fired.insert(&object);
    };
    play::Game game =
        play::Game::start({.levels = {made_.course.levels[level].level}, .on_deed = on_deed}).value();
    const play::Outcome& outcome = game.outcome();
    std::vector<Tile> places;
    std::vector<std::size_t> letters_said;
    std::size_t lines_read = 0;
    // Touches come first: a lesson that fires in the turn of the touch is too late.
    const auto take_in = [&] {
      for (const Object* object : std::exchange(touched, {})) {
        if (!lacks_lesson(learner, level, *object) ||
            !learner.reported.emplace(level, mechanic_of(*object)).second)
          continue;
        replayed.moments.push_back(
            {MomentKind::untaught, 0, places.size(), outcome.player, mechanic_of(*object), object->id});
      }
      for (const Object* object : std::exchange(lessons_fired, {})) {
        learner.fired.emplace(level, object->id);
        for (const std::string& mechanic : object->lines("teaches")) learner.lessons.insert(mechanic);
      }
      places.push_back(outcome.player);
      letters_said.push_back(0);
      for (; lines_read < outcome.crawl.size(); ++lines_read)
        letters_said.back() += outcome.crawl[lines_read].text.size();
      if (std::ssize(replayed.tiles) == outcome.turns) replayed.tiles.push_back(outcome.player);
    };
    take_in();
    for (const char letter : attempt.moves) {
      if (game.over()) return false;
      game.move(letter);
      take_in();
    }
    if (outcome.won != (attempt.end == End::won) || outcome.lost != (attempt.end == End::died)) return false;

    replayed.play.turns = outcome.turns;
    replayed.play.judged = outcome.won || !made_.course.levels[level].has_goal;
    const auto add = [&](MomentKind kind, std::size_t after) -> Moment& {
      return replayed.moments.emplace_back(Moment{.kind = kind, .after = after, .at = places[after]});
    };
    for (const Pause& pause : attempt.pauses) {
      if (pause.seconds >= hesitation_seconds + letters_said[pause.after] / letters_read_in_a_second)
        add(MomentKind::hesitated, pause.after).seconds = pause.seconds;
    }
    for (const Note& note : attempt.notes) add(MomentKind::note, note.after).text = note.text;
    if (attempt.end == End::died) add(MomentKind::died, attempt.moves.size());
    if (attempt.end == End::restarted) add(MomentKind::restarted, attempt.moves.size());
    if (attempt.end != End::won && is_last) add(MomentKind::quit, attempt.moves.size());
    return true;
  }

  void count(Replayed& replayed) {
    LevelFigures& figures = made_.levels[replayed.level];
    Tally& tally = tallies_[replayed.level];
    const Play& play = replayed.play;
    for (Moment& moment : replayed.moments) {
      moment.play = figures.plays.size();
      figures.moments.push_back(std::move(moment));
    }
    figures.plays.push_back(play);
    ++(play.older ? figures.older_attempts : figures.attempts);
    if (play.older) return;
    if (!play.judged) ++figures.unjudged_attempts;
    if (std::exchange(tally.last_run, play.run) != play.run) {
      ++figures.runs;
      tally.seconds = 0;
    }
    tally.seconds += made_.attempt_of(play).seconds;
    if (made_.attempt_of(play).end == End::won && std::exchange(tally.last_winner, play.run) != play.run) {
      ++figures.wins;
      tally.winning_turns.push_back(static_cast<double>(play.turns));
      tally.winning_seconds.push_back(tally.seconds);
    }
    for (const Tile tile : replayed.tiles) {
      TileTally& there = tally.tiles[{tile.y, tile.x}];
      there.heat.tile = tile;
      ++there.heat.visits;
      if (std::exchange(there.last_run, play.run) != play.run) ++there.heat.runs;
    }
  }

  Playtests& made_;
  std::vector<std::string> fingerprints_;
  std::set<std::string> taught_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::size_t LevelFigures::count(MomentKind kind) const {
  return std::ranges::count(moments, kind, &Moment::kind);
}

Playtests study(Course course, RunPile pile, const std::function<bool()>& go_on) {
  drop_earlier_saves(pile);
  Playtests made{.course = std::move(course), .skipped = std::move(pile.skipped)};
  Study work(made);
  for (Run& run : pile.runs) {
    work.add(std::move(run));
    if (go_on && !go_on()) break;
  }
  work.finish();
  return made;
}

void judge(Playtests& playtests, std::size_t level, const proof::Options& options) {
  LevelFigures& figures = playtests.levels[level];
  if (figures.attempts == 0 || !playtests.course.levels[level].has_goal) return;
  const Level& played = playtests.course.levels[level].level;
  const proof::Proof proved = proof::prove(played, options);
  if (proved.solution && proved.shortest) figures.shortest_win = proved.solution->size();

  std::vector<std::size_t> open;
  std::vector<std::string> moves;
  for (std::size_t i = 0; i < figures.plays.size(); ++i) {
    if (figures.plays[i].older || figures.plays[i].judged) continue;
    open.push_back(i);
    moves.push_back(playtests.attempt_of(figures.plays[i]).moves);
  }
  if (open.empty()) return;
  const std::vector<proof::Outlook> outlooks = proof::outlooks_of(played, moves, options);
  for (std::size_t i = 0; i < open.size(); ++i) {
    Play& play = figures.plays[open[i]];
    if (!outlooks[i].known) continue;
    play.judged = true;
    --figures.unjudged_attempts;
    const std::optional<std::size_t> after = outlooks[i].hopeless_after;
    // A death that comes with no warning is counted as a death alone.
    if (!after || (*after == moves[i].size() && playtests.attempt_of(play).end == End::died)) continue;
    play::Game game = play::Game::start({.levels = {played}}).value();
    game.play(std::string_view(moves[i]).substr(0, *after));
    figures.moments.push_back({MomentKind::unwinnable, open[i], *after, game.outcome().player});
  }
  sort_moments(figures);
}

std::string describe(const Moment& moment) {
  switch (moment.kind) {
    case MomentKind::hesitated: return fmt::format("paused for {:.0f} s", moment.seconds);
    case MomentKind::unwinnable: return "could no longer win";
    case MomentKind::untaught:
      return fmt::format("met {} ('{}') without its lesson", moment.text, moment.object);
    case MomentKind::note: return "wrote: " + moment.text;
    default: return std::string(name_of(moment.kind));
  }
}

}  // namespace waydown::teaching
