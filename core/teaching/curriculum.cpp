#include "core/teaching/curriculum.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/types/type.hpp"
#include "core/proof/proof.hpp"

namespace waydown::teaching {
namespace {

/// Starts, rings, counters and decor are the level's own machinery, which nobody has to learn.
bool is_something_to_learn(const Object& object) {
  const Type& type = *object.type;
  if (!object.mechanic.empty()) return true;
  if (type.greets || !object.place || !holds_at_first(type.touchable, object)) return false;
  return std::ranges::any_of(type.hooks, [](const Rules& hook) { return !hook.body.is_nothing(); });
}

Lesson lesson_in(const proof::Mechanic& mechanic) {
  if (!mechanic.always_taught) return Lesson::unknown;
  if (*mechanic.always_taught) return Lesson::unskippable;
  return mechanic.skipping_win ? Lesson::skippable : Lesson::unwinnable;
}

void add_verdicts(MechanicRow& row, std::span<const proof::Proof* const> proofs) {
  bool known = false;
  bool perhaps_known = false;
  for (std::size_t level = 0; level < row.cells.size(); ++level) {
    CurriculumCell& cell = row.cells[level];
    proof::Mechanic proved;
    if (proofs[level] != nullptr) {
      const auto found = std::ranges::find(proofs[level]->mechanics, row.name, &proof::Mechanic::name);
      if (found != proofs[level]->mechanics.end()) proved = *found;
    }
    if (!cell.objects.empty() && !known && proved.untaught.value_or(true))
      cell.untaught = proved.untaught && !perhaps_known ? Untaught::yes : Untaught::unknown;
    if (cell.untaught == Untaught::yes) {
      for (const Problem& finding : proofs[level]->findings) {
        if (finding.kind == "untaught-mechanic" && finding.mechanic == row.name) cell.finding = finding;
      }
    }
    if (cell.teachers.empty()) continue;
    cell.lesson = lesson_in(proved);
    cell.skipping_win = proved.skipping_win;
    known = known || cell.lesson == Lesson::unskippable;
    perhaps_known = perhaps_known || cell.lesson == Lesson::unknown;
  }
}

std::string cell_text(const MechanicRow& row, std::size_t level) {
  constexpr std::array<const char*, 5> lessons = {"", "T?", "T", "t", "t"};
  const CurriculumCell& cell = row.cells[level];
  std::string text = lessons[static_cast<std::size_t>(cell.lesson)];
  if (!cell.objects.empty()) text += row.first_needed == level ? "N" : "p";
  if (cell.untaught != Untaught::no) text += cell.untaught == Untaught::yes ? "!" : "?";
  return text.empty() ? "." : text;
}

void write_cell(std::string& out, const CurriculumCell& cell, std::size_t level) {
  constexpr std::array<const char*, 5> lessons = {"null", R"("unknown")", R"("unskippable")",
                                                  R"("skippable")", R"("unwinnable")"};
  constexpr std::array<const char*, 3> verdicts = {"false", "null", "true"};
  JsonWriter json(out);
  json.number("level", static_cast<long long>(level));
  json.list("teachers", cell.teachers, write_json_text);
  json.json("lesson", lessons[static_cast<std::size_t>(cell.lesson)]);
  json.json("skipping_win", cell.skipping_win ? json_string(*cell.skipping_win) : "null");
  json.list("objects", cell.objects, write_json_text);
  json.json("untaught", verdicts[static_cast<std::size_t>(cell.untaught)]);
  json.close();
}

}  // namespace

std::set<std::string> lessons_of(const Level& level) {
  proof::Curriculum curriculum;
  curriculum.add_lessons_of(level);
  return curriculum.taught;
}

std::vector<MechanicRow> curriculum_of(const Course& course, std::span<const proof::Proof* const> proofs) {
  std::set<std::string> taught;
  for (const CourseLevel& each : course.levels) taught.merge(lessons_of(each.level));
  std::vector<MechanicRow> rows;
  std::map<std::string, std::size_t> places;
  const auto row_of = [&](const std::string& name) -> MechanicRow& {
    const auto [place, is_new] = places.try_emplace(name, rows.size());
    if (is_new)
      rows.push_back({name, taught.contains(name), {}, std::vector<CurriculumCell>(course.levels.size())});
    return rows[place->second];
  };
  for (std::size_t level = 0; level < course.levels.size(); ++level) {
    for (const Object& object : course.levels[level].level.objects) {
      for (const std::string& name : object.lines("teaches")) {
        if (taught.contains(name)) row_of(name).cells[level].teachers.push_back(object.id);
      }
      if (!taught.contains(mechanic_of(object)) && !is_something_to_learn(object)) continue;
      MechanicRow& row = row_of(mechanic_of(object));
      row.cells[level].objects.push_back(object.id);
      if (!row.first_needed) row.first_needed = level;
    }
  }
  std::ranges::stable_partition(rows, &MechanicRow::taught);
  for (MechanicRow& row : rows) {
    if (row.taught) add_verdicts(row, proofs);
  }
  return rows;
}

std::string curriculum_text(const Course& course, const std::vector<MechanicRow>& rows) {
  std::string text = fmt::format("Curriculum of {}\n", printable(course.title));
  if (rows.empty()) return text + "  no level has or teaches a mechanic\n";
  std::size_t width = 8;
  for (const MechanicRow& row : rows) width = std::max(width, printable(row.name).size());
  const auto add_line = [&](std::string_view head, const auto& cell_at, std::string_view tail) {
    std::string line = fmt::format("{:{}}", head, width + 2);
    for (std::size_t level = 0; level < course.levels.size(); ++level)
      line += fmt::format("{:<5}", cell_at(level));
    line += tail;
    text += fmt::format("  {}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  };
  add_line(
      "level", [](std::size_t level) { return level + 1; }, "");
  for (const MechanicRow& row : rows) {
    add_line(
        printable(row.name), [&](std::size_t level) { return cell_text(row, level); },
        !row.taught        ? "never taught"
        : row.first_needed ? ""
                           : "never used");
  }
  text +=
      "  T taught in every win, t taught but can be skipped, N first needed, p practised,\n"
      "  ! can be met before any lesson, ? not decided\n";
  for (std::size_t level = 0; level < course.levels.size(); ++level)
    text += fmt::format("  {}. {}\n", level + 1, printable(course.levels[level].title));
  return text;
}

std::string curriculum_json(const Course& course, const std::vector<MechanicRow>& rows) {
  std::string text;
  JsonWriter json(text);
  json.text("file", to_utf8(course.file));
  json.list("mechanics", rows, [](std::string& out, const MechanicRow& row) {
    JsonWriter entry(out);
    entry.text("name", row.name);
    entry.flag("taught", row.taught);
    entry.json("first_needed", row.first_needed ? std::to_string(*row.first_needed) : "null");
    entry.begin_list("levels");
    for (std::size_t level = 0; level < row.cells.size(); ++level) {
      const CurriculumCell& cell = row.cells[level];
      if (!cell.teachers.empty() || !cell.objects.empty()) write_cell(entry.item(), cell, level);
    }
    entry.end_list();
    entry.close();
  });
  json.close();
  return text;
}

}  // namespace waydown::teaching
