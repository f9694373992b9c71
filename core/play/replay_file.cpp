#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"
#include "core/play/game.hpp"
#include "core/play/outcome_text.hpp"
#include "core/play/replay.hpp"

namespace waydown::play {
namespace {

constexpr std::array<std::string_view, 6> replay_fields = {"format", "version",  "source",
                                                           "moves",  "teardown", "expect"};
constexpr std::array<std::string_view, 9> expect_fields = {"won",       "level", "turns",  "player", "keys",
                                                           "treasures", "lost",  "health", "crawl"};

/// One string, or a list of them for a long replay.
std::string read_moves(JsonValue value) {
  std::string typed;
  if (value.is_array()) {
    for (const JsonValue part : value.items()) typed += part.string();
  } else {
    typed = value.string();
  }
  const Result<std::string> moves = parse_moves(typed);
  if (!moves) value.refuse(moves.error().cause);
  return *moves;
}

Tile read_player(JsonValue value) {
  std::vector<int> numbers;
  for (const JsonValue number : value.items()) numbers.push_back(number.integer());
  if (numbers.size() != 2) value.refuse("expected [x, y]");
  return {numbers[0], numbers[1]};
}

Expectation read_expectation(JsonValue value, std::vector<Error>& warnings) {
  Expectation expect;
  if (const auto won = value.find("won")) expect.won = won->boolean();
  if (const auto level = value.find("level")) expect.level = level->integer(0);
  if (const auto turns = value.find("turns")) expect.turns = turns->integer(0);
  if (const auto player = value.find("player")) expect.player = read_player(*player);
  if (const auto lost = value.find("lost")) expect.lost = lost->boolean();
  if (const auto health = value.find("health")) expect.health = health->integer(0);
  if (const auto treasures = value.find("treasures")) expect.treasures = treasures->integer(0);
  if (const auto keys = value.find("keys")) {
    expect.keys.emplace();
    for (const JsonField& held : keys->fields()) {
      const int count = held.value.is_null() ? 0 : held.value.integer(0);
      if (count > 0) (*expect.keys)[held.name] = count;
    }
  }
  if (const auto crawl = value.find("crawl")) {
    expect.crawl.emplace();
    for (const JsonValue line : crawl->items()) {
      const auto source = line.find("source");
      expect.crawl->push_back({.source = source ? source->string() : "", .text = line.at("text").string()});
    }
  }
  expect.unknown = value.unknown_fields(expect_fields, warnings);
  return expect;
}

/// Laid out as a file of its own, then moved one step in.
std::string expectation_text(const Expectation& expect) {
  std::string text;
  JsonWriter json(text, JsonWriter::Layout::file);
  if (expect.won) json.flag("won", *expect.won);
  if (expect.level) json.number("level", *expect.level);
  if (expect.turns) json.number("turns", *expect.turns);
  if (expect.player) json.json("player", tile_json(*expect.player));
  if (expect.keys) json.json("keys", keys_json(*expect.keys));
  if (expect.treasures) json.number("treasures", *expect.treasures);
  if (expect.lost) json.flag("lost", *expect.lost);
  if (expect.health) json.number("health", *expect.health);
  if (expect.crawl) {
    json.list("crawl", *expect.crawl,
              [](std::string& out, const CrawlLine& line) { out += line_json(line); });
  }
  json.unknown(expect.unknown, expect_fields);
  json.close();
  std::string indented;
  for (const char letter : trim(text)) indented += letter == '\n' ? "\n  " : std::string(1, letter);
  return indented;
}

}  // namespace

Result<ReplayFile> read_replay(const JsonSource& source) {
  ReplayFile file{.had_comments = source.had_comments()};
  const Result<> read = source.read([&](JsonValue root) {
    root.check_format(replay_format, replay_version);
    Replay& replay = file.replay;
    replay.source = root.at("source").string();
    if (replay.source.empty()) root.at("source").refuse("expected the path of a level or campaign");
    std::ranges::replace(replay.source, '\\', '/');
    replay.moves = read_moves(root.at("moves"));
    if (const auto how = root.find("teardown")) {
      replay.teardown = static_cast<Teardown>(how->choice(teardown_names));
    }
    if (const auto expect = root.find("expect")) replay.expect = read_expectation(*expect, file.warnings);
    replay.unknown = root.unknown_fields(replay_fields, file.warnings);
  });
  if (!read) return fail(read.error());
  return file;
}

Result<ReplayFile> parse_replay(std::string bytes, std::string file) {
  return JsonSource::parse(std::move(bytes), std::move(file)).and_then(read_replay);
}

Result<ReplayFile> load_replay(const Path& file) { return JsonSource::load(file).and_then(read_replay); }

std::string replay_text(const Replay& replay) {
  std::string text;
  JsonWriter json(text, JsonWriter::Layout::file);
  json.text("format", replay_format);
  json.number("version", replay_version);
  json.text("source", replay.source);
  json.text("moves", replay.moves);
  json.text("teardown", name_of(replay.teardown));
  if (replay.expect != Expectation()) json.json("expect", expectation_text(replay.expect));
  json.unknown(replay.unknown, replay_fields);
  json.close();
  return text;
}

}  // namespace waydown::play
