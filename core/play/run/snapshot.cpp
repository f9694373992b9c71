#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/play/run/runner.hpp"

// Play state to and from one flat value. A snapshot lives in memory only, so its layout is no promise.
namespace waydown::play {
namespace {

class SnapshotWriter {
 public:
  template <class... Numbers>
  void numbers(Numbers... values) {
    (number(static_cast<std::uint64_t>(values)), ...);
  }
  void text(std::string_view value) {
    number(value.size());
    snapshot.bytes += value;
  }

  Snapshot snapshot;

 private:
  /// Seven bits a byte; the eighth says that more follow.
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) snapshot.bytes += static_cast<char>(value | 0x80);
    snapshot.bytes += static_cast<char>(value);
  }
};

class SnapshotReader {
 public:
  explicit SnapshotReader(const Snapshot& snapshot) : rest_(snapshot.bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.at(0));
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }
  template <class... Numbers>
  void numbers(Numbers&... values) {
    ((values = static_cast<Numbers>(number())), ...);
  }
  std::string text() {
    const std::size_t size = number();
    std::string value(rest_.substr(0, size));
    rest_.remove_prefix(value.size());
    return value;
  }

 private:
  std::string_view rest_;
};

void write_outcome(SnapshotWriter& out, const Outcome& outcome) {
  out.numbers(outcome.won, outcome.lost, outcome.health, outcome.level, outcome.turns, outcome.player.x,
              outcome.player.y, outcome.treasures, outcome.crawl.size());
  for (const CrawlLine& line : outcome.crawl) {
    out.text(line.source);
    out.text(line.text);
    out.numbers(line.turn, line.level, line.divider);
  }
}

Outcome read_outcome(SnapshotReader& in) {
  Outcome outcome;
  in.numbers(outcome.won, outcome.lost, outcome.health, outcome.level, outcome.turns, outcome.player.x,
             outcome.player.y, outcome.treasures);
  outcome.crawl.resize(in.number());
  for (CrawlLine& line : outcome.crawl) {
    line.source = in.text();
    line.text = in.text();
    in.numbers(line.turn, line.level, line.divider);
  }
  return outcome;
}

}  // namespace

std::uint64_t Snapshot::hash() const { return std::hash<std::string>()(bytes); }

Snapshot Runner::save() const {
  SnapshotWriter out;
  write_outcome(out, outcome_);
  out.text(error_ ? error_->cause : "");
  out.numbers(inventory_.treasure_here, inventory_.keys().size());
  for (const auto& [color, ring] : inventory_.keys()) {
    out.text(color);
    out.numbers(ring.loose, ring.kept);
  }
  out.numbers(levels_.size());
  for (const auto& objects : levels_) {
    const std::vector<int> state = objects->state();
    out.numbers(objects->run().index, state.size());
    for (const int value : state) out.numbers(value);
  }
  return std::move(out.snapshot);
}

void Runner::restore(const Snapshot& snapshot) {
  SnapshotReader in(snapshot);
  outcome_ = read_outcome(in);
  level_won_ = outcome_.won;
  error_.reset();
  if (std::string cause = in.text(); !cause.empty())
    error_ = {.kind = "event-loop", .cause = std::move(cause)};
  sent_.reset();
  disturbed_.clear();
  in.numbers(inventory_.treasure_here);
  Inventory::Keys keys;
  for (std::size_t left = in.number(); left > 0; --left) {
    KeyRing& ring = keys[in.text()];
    in.numbers(ring.loose, ring.kept);
  }
  inventory_.set_keys(std::move(keys));
  std::map<std::size_t, std::vector<int>> states;
  for (std::size_t left = in.number(); left > 0; --left) {
    std::vector<int>& state = states[in.number()];
    state.resize(in.number());
    for (int& value : state) in.numbers(value);
  }

  for (const auto& objects : levels_) channel_->bus.close_scope(objects->run().scope);
  if (game_scope_) channel_->bus.close_scope(game_scope_);
  channel_.reset();
  levels_.clear();
  if (setup_.recorder) setup_.recorder->set_turn(outcome_.turns);
  open_game();
  // A faulty teardown has left its mark on the bus, so it has to happen again for each level passed.
  if (setup_.teardown != Teardown::scoped) {
    for (std::size_t level = setup_.first_level; level < outcome_.level; ++level) {
      open_level(level, states[level]);
      tear_down();
    }
  }
  open_level(outcome_.level, states[outcome_.level]);
  gather_scene();
}

}  // namespace waydown::play
