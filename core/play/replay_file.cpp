#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/play/game.hpp"
#include "core/play/outcome_text.hpp"
#include "core/play/replay.hpp"

namespace waydown::play {
namespace {

constexpr std::array<std::string_view, 6> replay_fields = {"format", "version",  "source",
                                                           "moves",  "teardown", "expect"};
constexpr std::array<std::string_view, 7> expect_fields = {"won",  "level",     "turns", "player",
                                                           "keys", "treasures", "crawl"};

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

/// A JSON object or array with one member a line.
class BlockText {
 public:
  void add(std::string member) { members_.push_back(std::move(member)); }
  void add(std::string_view name, const std::string& json) { add(json_string(name) + ": " + json); }
  void add(const UnknownFields& fields) {
    for (const UnknownField& field : fields) add(field.name, field.json);
  }
  std::string text(std::string_view brackets, std::size_t depth) const {
    if (members_.empty()) return std::string(brackets);
    const std::string margin = "\n" + std::string(2 * depth, ' ');
    return fmt::format("{}{}  {}{}{}", brackets[0], margin, fmt::join(members_, "," + margin + "  "), margin,
                       brackets[1]);
  }

 private:
  std::vector<std::string> members_;
};

std::string expectation_text(const Expectation& expect) {
  BlockText block;
  if (expect.won) block.add("won", fmt::to_string(*expect.won));
  if (expect.level) block.add("level", fmt::to_string(*expect.level));
  if (expect.turns) block.add("turns", fmt::to_string(*expect.turns));
  if (expect.player) block.add("player", tile_json(*expect.player));
  if (expect.keys) block.add("keys", keys_json(*expect.keys));
  if (expect.treasures) block.add("treasures", fmt::to_string(*expect.treasures));
  if (expect.crawl) {
    BlockText lines;
    for (const CrawlLine& line : *expect.crawl) lines.add(line_json(line));
    block.add("crawl", lines.text("[]", 2));
  }
  block.add(expect.unknown);
  return block.text("{}", 1);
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
  BlockText block;
  block.add("format", json_string(replay_format));
  block.add("version", fmt::to_string(replay_version));
  block.add("source", json_string(replay.source));
  block.add("moves", json_string(replay.moves));
  block.add("teardown", json_string(name_of(replay.teardown)));
  if (replay.expect != Expectation()) block.add("expect", expectation_text(replay.expect));
  block.add(replay.unknown);
  return block.text("{}", 0) + "\n";
}

}  // namespace waydown::play
