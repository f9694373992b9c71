#include "core/teaching/playtest/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/layout.hpp"

namespace waydown::teaching {
namespace {

constexpr std::size_t most_places_listed = 5;
constexpr std::size_t most_moments_listed = 20;
constexpr int widest_heat_text = 120;

Datum words(std::string_view text) { return {std::string(text), true}; }
template <class Number>
Datum figure(Number number) {
  return {fmt::format("{}", number)};
}
Datum figure(double number) { return {fmt::format("{:.10g}", number)}; }
template <class Number>
Datum figure(const std::optional<Number>& number) {
  return number ? figure(*number) : Datum();
}

void add_rows(FigureTable& table, const Playtests& playtests, std::size_t level, Figures which) {
  const LevelFigures& figures = playtests.levels[level];
  const auto add = [&](std::initializer_list<Datum> cells) {
    table.rows.push_back({figure(level), words(playtests.course.levels[level].title)});
    table.rows.back().insert(table.rows.back().end(), cells);
  };
  if (which == Figures::levels) {
    add({figure(figures.runs), figure(figures.wins), figure(figures.attempts), figure(figures.older_attempts),
         figure(figures.unjudged_attempts), figure(figures.median_moves), figure(figures.shortest_win),
         figure(figures.median_seconds)});
    for (std::size_t kind = 0; kind < moment_names.size(); ++kind)
      table.rows.back().push_back(figure(figures.count(static_cast<MomentKind>(kind))));
  } else if (which == Figures::attempts) {
    for (const Play& play : figures.plays) {
      const Attempt& attempt = playtests.attempt_of(play);
      add({words(playtests.run_of(play).file), words(playtests.run_of(play).label()), figure(play.attempt),
           words(name_of(attempt.end)), play.older ? Datum() : figure(play.turns), figure(attempt.seconds),
           figure(attempt.dark), figure(play.older), words(attempt.moves)});
    }
  } else if (which == Figures::moments) {
    for (const Moment& moment : figures.moments) {
      const Play& play = figures.plays[moment.play];
      add({words(playtests.run_of(play).file), words(playtests.run_of(play).label()), figure(play.attempt),
           words(name_of(moment.kind)), figure(moment.after), moment.at ? figure(moment.at->x) : Datum(),
           moment.at ? figure(moment.at->y) : Datum(), moment.seconds > 0 ? figure(moment.seconds) : Datum(),
           moment.object.empty() ? Datum() : words(moment.object),
           moment.text.empty() ? Datum() : words(moment.text)});
    }
  } else {
    for (const TileHeat& heat : figures.heat)
      add({figure(heat.tile.x), figure(heat.tile.y), figure(heat.visits), figure(heat.runs)});
  }
}

void write_errors(JsonWriter& json, std::string_view name, const std::vector<Error>& errors) {
  json.list(name, errors, [](std::string& out, const Error& error) {
    JsonWriter entry(out);
    entry.text("file", error.file);
    entry.text("kind", error.kind);
    entry.text("message", describe(error));
    entry.close();
  });
}

/// A digit for each tile that was stood on, up to 9 for the most visited.
std::string heat_text(const Level& level, const LevelFigures& figures) {
  if (std::max(level.width, level.height) > widest_heat_text || figures.heat.empty()) return {};
  const Floor floor(level);
  std::vector<std::string> rows(level.height, std::string(level.width, ' '));
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) rows[y][x] = floor.is_floor({x, y}) ? '.' : ' ';
  }
  const std::size_t most = std::ranges::max(figures.heat, {}, &TileHeat::visits).visits;
  for (const TileHeat& heat : figures.heat)
    rows[heat.tile.y][heat.tile.x] = static_cast<char>('0' + (heat.visits * 9 + most - 1) / most);
  std::string text = fmt::format("  heat, where 9 is {}:\n", count_of(most, "visit"));
  for (const std::string& row : rows) {
    if (const std::size_t last = row.find_last_not_of(' '); last != std::string::npos)
      text += fmt::format("    {}\n", row.substr(0, last + 1));
  }
  return text;
}

std::string places_text(const LevelFigures& figures, MomentKind kind) {
  std::map<std::pair<int, int>, std::size_t> counts;
  for (const Moment& moment : figures.moments) {
    if (moment.kind == kind) ++counts[{moment.at->x, moment.at->y}];
  }
  if (counts.empty()) return {};
  std::vector<std::pair<std::pair<int, int>, std::size_t>> places(counts.begin(), counts.end());
  std::ranges::stable_sort(places, std::greater(), [](const auto& place) { return place.second; });
  std::vector<std::string> parts;
  for (const auto& [tile, count] : places) {
    if (parts.size() < most_places_listed)
      parts.push_back(fmt::format("{} at {},{}", with_commas(count), tile.first, tile.second));
  }
  if (places.size() > parts.size())
    parts.push_back("and at " + count_of(places.size() - parts.size(), "more tile"));
  return fmt::format("  {}: {}\n", name_of(kind), fmt::join(parts, "; "));
}

std::string moments_text(const Playtests& playtests, const LevelFigures& figures, MomentKind kind) {
  std::string text;
  std::size_t count = 0;
  for (const Moment& moment : figures.moments) {
    if (moment.kind != kind || ++count > most_moments_listed) continue;
    text += fmt::format(
        "  {}, after move {} {}, {}\n", printable(playtests.run_of(figures.plays[moment.play]).label()),
        moment.after, moment.at ? fmt::format("at {},{}", moment.at->x, moment.at->y) : "of an older version",
        printable(describe(moment)));
  }
  if (count > most_moments_listed)
    text += fmt::format("  and {} more like these, which --json and --csv list\n",
                        with_commas(count - most_moments_listed));
  return text;
}

}  // namespace

FigureTable table_of(const Playtests& playtests, Figures which) {
  FigureTable table{.columns = {"level", "name"}};
  const auto name = [&](std::initializer_list<std::string_view> more) {
    table.columns.insert(table.columns.end(), more);
  };
  switch (which) {
    case Figures::levels:
      name({"runs", "wins", "attempts", "older_attempts", "unjudged_attempts", "median_moves", "shortest_win",
            "median_seconds"});
      table.columns.insert(table.columns.end(), moment_names.begin(), moment_names.end());
      break;
    case Figures::attempts:
      name({"file", "tester", "attempt", "end", "turns", "seconds", "dark", "older", "moves"});
      break;
    case Figures::moments:
      name({"file", "tester", "attempt", "kind", "after", "x", "y", "seconds", "object", "text"});
      break;
    case Figures::tiles: name({"x", "y", "visits", "runs"}); break;
  }
  for (std::size_t level = 0; level < playtests.levels.size(); ++level)
    add_rows(table, playtests, level, which);
  return table;
}

std::string playtests_json(const Playtests& playtests) {
  std::string text;
  JsonWriter json(text, JsonWriter::Layout::file);
  json.text("source", to_utf8(playtests.course.file));
  json.number("runs", std::ssize(playtests.runs));
  write_errors(json, "skipped", playtests.skipped);
  write_errors(json, "remarks", playtests.remarks);
  for (std::size_t which = 0; which < figures_names.size(); ++which) {
    const FigureTable table = table_of(playtests, static_cast<Figures>(which));
    json.list(figures_names[which], table.rows, [&](std::string& out, const std::vector<Datum>& row) {
      JsonWriter entry(out);
      for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string& value = row[i].value;
        row[i].is_text ? entry.text(table.columns[i], value)
                       : entry.json(table.columns[i], value.empty() ? "null" : value);
      }
      entry.close();
    });
  }
  json.close();
  return text;
}

std::string playtests_text(const Playtests& playtests) {
  std::string text =
      fmt::format("{}: {}{}\n", printable(playtests.course.title), count_of(playtests.runs.size(), "run"),
                  playtests.skipped.empty() ? "" : fmt::format(", {} skipped", playtests.skipped.size()));
  for (std::size_t level = 0; level < playtests.levels.size(); ++level) {
    const LevelFigures& figures = playtests.levels[level];
    const CourseLevel& played = playtests.course.levels[level];
    text += fmt::format("{}{}. {}: {}\n", figures.plays.empty() ? "" : "\n", level + 1,
                        printable(played.title), wins_text(figures));
    if (figures.median_moves) text += fmt::format("  {}\n", moves_text(figures));
    if (figures.older_attempts > 0)
      text +=
          fmt::format("  left out: {} on an older version\n", count_of(figures.older_attempts, "attempt"));
    if (figures.unjudged_attempts > 0)
      text += fmt::format("  unknown whether {} could still win\n",
                          count_of(figures.unjudged_attempts, "attempt"));
    for (const MomentKind kind :
         {MomentKind::quit, MomentKind::died, MomentKind::restarted, MomentKind::hesitated})
      text += places_text(figures, kind);
    for (const MomentKind kind : {MomentKind::unwinnable, MomentKind::untaught, MomentKind::note})
      text += moments_text(playtests, figures, kind);
    text += heat_text(played.level, figures);
  }
  return text;
}

std::string wins_text(const LevelFigures& figures) {
  if (figures.runs == 0) return figures.plays.empty() ? "no run got here" : "no run played this version";
  return fmt::format("{} of {} won it, in {}", with_commas(figures.wins), count_of(figures.runs, "run"),
                     count_of(figures.attempts, "attempt"));
}

std::string moves_text(const LevelFigures& figures) {
  const std::string shortest = figures.shortest_win
                                   ? fmt::format("the shortest takes {}", with_commas(*figures.shortest_win))
                                   : "the shortest is not known";
  return fmt::format("the median win takes {:.10g} moves and {:.0f} s; {}", *figures.median_moves,
                     *figures.median_seconds, shortest);
}

}  // namespace waydown::teaching
