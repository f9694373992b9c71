#include "editor/cli/check_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <optional>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/validate.hpp"
#include "editor/cli/playing.hpp"
#include "editor/model/proof/proof_rows.hpp"

namespace waydown::cli {
namespace {

const char* severity_word(const Problem& problem) {
  return problem.severity == Severity::error ? "error" : "warning";
}

std::string string_or_null(const std::optional<std::string>& text) {
  return text ? json_string(*text) : "null";
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string verdict_of(const proof::Proof& proof, const std::vector<Problem>& findings,
                       const import::Dungeon* map = nullptr) {
  if (proof.stop == proof::Stop::invalid_level) return "invalid, so not searched";
  std::string verdict = has_errors(findings) ? "broken" : proof.complete() ? "proved" : "unknown";
  if (map != nullptr) verdict = qualified_verdict(verdict, *map);
  if (proof.solution) {
    verdict += fmt::format("; {} takes {}", proof.shortest ? "the shortest win" : "a win",
                           count_of(proof.solution->size(), "move"));
  }
  return fmt::format("{} ({})", verdict, count_of(proof.states, "state"));
}

std::string report_json(const std::string& file, const proof::Proof& proof,
                        const std::vector<Problem>& findings, const import::Dungeon* map) {
  std::vector<std::string> entries;
  for (Problem finding : findings) {
    if (map != nullptr) finding = in_map_terms(finding, *map);
    entries.push_back(fmt::format(
        "\n  "
        R"({{"kind": {}, "severity": "{}", "object": {}, {}"moves": {}, "message": {}{}}})",
        json_string(finding.kind), severity_word(finding), string_or_null(unless_empty(finding.object)),
        finding.mechanic.empty() ? "" : R"("mechanic": )" + json_string(finding.mechanic) + ", ",
        string_or_null(finding.moves), json_string(finding.message),
        map != nullptr ? map_finding_json(*map, finding) : ""));
  }
  const std::vector<proof::Proof>& calm = proof.without_monsters;
  return fmt::format(
      R"({{"file": {}, "complete": {}, "states": {}, "winnable": {}, "solution": {}, "shortest": {}, )"
      R"("unknown": {}, "findings": [{}], "without_monsters": {}{}}})",
      json_string(file), proof.complete(), proof.states,
      proof.winnable ? fmt::to_string(*proof.winnable) : "null", string_or_null(proof.solution),
      proof.shortest, string_or_null(unless_empty(proof.unknown)), fmt::join(entries, ","),
      calm.empty() ? "null" : report_json(file, calm.front(), calm.front().findings, map),
      map_report_json(map));
}

/// Where in the file the things stand that the first findings are about. A level keeps no lines, so the file
/// is read again; what cannot be found there goes without.
std::map<std::string, Error> places_of(const CheckedLevel& checked) {
  constexpr std::size_t most_places = 200;  // Each costs a pass over the text.
  std::set<std::string> wanted;
  for (const Problem& finding : checked.findings) {
    if (!finding.object.empty() && wanted.size() < most_places) wanted.insert(finding.object);
  }
  std::map<std::string, Error> places;
  std::error_code ignored;
  if (wanted.empty() || checked.map != nullptr ||
      !std::filesystem::is_regular_file(to_path(checked.file), ignored))
    return places;
  const auto look_up = [&](JsonValue root) {
    for (const char* name : {"rooms", "hallways", "objects"}) {
      const std::optional<JsonValue> list = root.find(name);
      if (!list) continue;
      for (const JsonValue item : list->items()) {
        const std::optional<JsonValue> id = item.find("id");
        if (id && wanted.erase(id->string()) > 0) places[id->string()] = item.error("");
      }
    }
  };
  JsonSource::load(to_path(checked.file)).and_then([&](const JsonSource& source) {
    return source.read(look_up);
  });
  return places;
}

/// An id may hold anything, a slash included.
std::string safe_for_file_name(std::string text) {
  constexpr std::size_t longest = 60;
  text.resize(std::min(text.size(), longest));
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return text;
}

}  // namespace

std::string checked_text(const CheckedLevel& checked) {
  const import::Dungeon* map = checked.map;
  const std::string file = printable(map != nullptr ? map_title(checked.file, *map) : checked.file);
  std::string text;
  const std::map<std::string, Error> places = places_of(checked);
  std::vector<Problem> findings = checked.findings;
  std::ranges::move(editor::warnings_without_monsters(checked.proof), std::back_inserter(findings));
  for (Problem& finding : findings) {
    if (map != nullptr) finding = in_map_terms(finding, *map);
    const auto place = places.find(finding.object);
    const std::string where = map != nullptr ? map_place_text(printable(checked.file), *map, finding)
                              : place == places.end()
                                  ? file
                                  : fmt::format("{}:{}:{}", file, place->second.line, place->second.column);
    text += fmt::format("{}: {}: {} [{}]\n", where, severity_word(finding), printable(finding.message),
                        finding.kind);
    if (finding.moves && !finding.moves->empty())
      text += fmt::format("{}: note: moves {}\n", where, *finding.moves);
  }
  if (!checked.proof.unknown.empty())
    text += fmt::format("{}: note: {}\n", file, printable(checked.proof.unknown));
  for (const proof::Cause& cause : checked.proof.causes) {
    text += fmt::format("{}: note: {}. {}\n", file, printable(cause.text), cause.advice);
  }
  for (const proof::Proof& calm : checked.proof.without_monsters) {
    text +=
        fmt::format("{}: note: without moving monsters it is {}\n", file, verdict_of(calm, calm.findings));
  }
  if (map != nullptr) text += assumptions_text(printable(checked.file), *map);
  return text + fmt::format("{}: {}\n", file, verdict_of(checked.proof, checked.findings, map));
}

std::string checked_json(const CheckedLevel& checked) {
  return report_json(checked.file, checked.proof, checked.findings, checked.map);
}

Result<> WitnessWriter::write(const LoadedLevel& level, const proof::Proof& proof) {
  // A replay names a file, and a map's level also depends on the options of this run.
  if (level.level.map_art != nullptr) {
    std::string name = safe_for_file_name(level.level.name);
    while (!names_.insert(lower_case(name)).second) name += '_';
    return save_copy_of_map(level, folder_ / to_path(name + ".level.json"))
        .and_then([&](const LoadedLevel& copy) { return write(copy, proof); });
  }
  Result<> written = proof.solution ? write_one(level, "solution", *proof.solution) : Result<>();
  for (const Problem& finding : proof.findings) {
    if (!written || !finding.moves) continue;
    const std::string subject = finding.object.empty() ? "" : "-" + safe_for_file_name(finding.object);
    written = write_one(level, finding.kind + subject, *finding.moves);
  }
  return written;
}

Result<> WitnessWriter::write_one(const LoadedLevel& level, const std::string& what,
                                  const std::string& moves) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (failure) return fail({.kind = "io", .cause = lower_case(failure.message()), .file = to_utf8(folder_)});
  const Path bare = level.path.stem().extension() == ".level" ? level.path.stem().stem() : level.path.stem();
  const std::string stem = to_utf8(bare) + "." + what;
  std::string name = stem;
  for (int copy = 2; !names_.insert(lower_case(name)).second; ++copy) name = fmt::format("{}-{}", stem, copy);
  const Path out = folder_ / to_path(name + ".replay.json");

  Result<play::Game> game = play::Game::start({.levels = {level.level}});
  if (!game) return fail(game.error());
  game->play(moves);
  return save_replay(out, level.path, moves, *game);
}

}  // namespace waydown::cli
