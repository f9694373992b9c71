#include "core/play/run/runner.hpp"

#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "core/base/text.hpp"
#include "core/play/rules/turn.hpp"
#include "core/play/run/crawl.hpp"

namespace waydown::play {
namespace {

std::string scope_name_of(const Level& level, std::size_t index) {
  return level.name.empty() ? fmt::format("Level {}", index + 1)
                            : fmt::format("Level {}: {}", index + 1, level.name);
}

std::string event_loop_message(const std::vector<std::string>& cycle) {
  const std::string limit = fmt::format("over {} deliveries in one turn", with_commas(max_deliveries));
  if (cycle.empty()) return "event loop: " + limit;
  return fmt::format("event loop: {} -> {} ({})", fmt::join(cycle, " -> "), cycle.front(), limit);
}

}  // namespace

Runner::Runner(Setup setup) : setup_(std::move(setup)) {
  if (setup_.recorder) setup_.recorder->set_turn(0);
  open_game();
  start_level(setup_.first_level, setup_.from);
  go_down_while_won();
}

void Runner::move(char letter) {
  if (level_over()) return;
  channel_->begin_turn();
  if (letter == 'H' || letter == 'Q') {
    channel_->bus.publish(channel_->press, {{"button", letter == 'H' ? "history" : "query"}}, at(player()));
    return;
  }
  ++outcome_.turns;
  if (setup_.recorder) setup_.recorder->set_turn(outcome_.turns);
  take_turn(*this, step_of(letter));
  go_down_while_won();
}

void Runner::open_game() {
  channel_ = std::make_unique<Channel>(setup_.recorder);
  game_scope_ = channel_->bus.open_scope("Game");
  subscribe_self(game_scope_);
  subscribe_crawl(*channel_, game_scope_, outcome_);
  inventory_.subscribe(*channel_, game_scope_);
}

void Runner::subscribe_self(Scope scope) {
  self_ = channel_->bus.add_owner({.name = "runner", .class_name = "Runner", .scope = scope});
  const auto note_win = [this] { level_won_ = true; };
  channel_->bus.subscribe(channel_->won, note_win, {.owner = self_, .handler = "end level"}, site_at());
}

void Runner::open_stage(std::size_t level, std::vector<Word> state) {
  const Venue venue{.channel = *channel_,
                    .scope = channel_->bus.open_scope(scope_name_of(setup_.levels[level], level)),
                    .level = setup_.levels[level],
                    .index = level,
                    .scene = scene_,
                    .player = outcome_.player};
  subscribe_map(venue);
  subscribe_controls(venue);
  stages_.push_back(std::make_unique<Stage>(venue, std::move(state)));
}

void Runner::start_level(std::size_t level, std::optional<Tile> from) {
  outcome_.level = level;
  level_won_ = false;
  open_stage(level);
  place_player(from.value_or(stages_.back()->start()));
  gather_scene();
  channel_->begin_turn();
  begin_level(*this);
}

void Runner::go_down_while_won() {
  while (level_won_ && !error_ && outcome_.level + 1 < setup_.levels.size()) {
    channel_->bus.publish(channel_->level_ended, {}, {.sender = self_});
    tear_down();
    start_level(outcome_.level + 1, std::nullopt);
  }
  outcome_.won = level_won_ && !error_;
}

void Runner::tear_down() {
  Bus& bus = channel_->bus;
  const Scope scope = stages_.back()->venue().scope;
  switch (setup_.teardown) {
    case Teardown::scoped:
      bus.close_scope(scope);
      stages_.clear();
      break;
    case Teardown::none: bus.mark_over(scope); break;
    case Teardown::new_bus:
      bus.mark_over(scope);
      bus.remove_owner(self_);
      channel_.reset();
      stages_.clear();
      channel_ = std::make_unique<Channel>(setup_.recorder);
      game_scope_ = {};
      subscribe_self(game_scope_);
      break;
    case Teardown::flush_objects:
      stages_.back()->remove_objects();
      bus.mark_over(scope);
      break;
  }
}

void Runner::gather_scene() {
  static std::atomic<std::uint64_t> generations = 0;
  scene_ = {.generation = ++generations};
  channel_->bus.ask(channel_->draw, {}, {.sender = self_});
}

bool Runner::is_floor(Tile tile) { return anyone_says_yes(channel_->bus, channel_->is_floor, {}, at(tile)); }

bool Runner::is_refused(Tile from, Tile to) {
  return anyone_says_yes(channel_->bus, channel_->refuses, {{"from_x", from.x}, {"from_y", from.y}}, at(to));
}

void Runner::enqueue_move(Topic topic, Tile from, Tile to) {
  channel_->bus.enqueue(topic, {{"from_x", from.x}, {"from_y", from.y}}, at(to));
}

void Runner::greet_at(Tile tile) { channel_->bus.enqueue(channel_->greet, {}, at(tile)); }

void Runner::announce(TopicId topic) {
  channel_->bus.enqueue(topic == tick_topic ? channel_->tick : channel_->level_started, {},
                        {.sender = self_});
}

void Runner::drain() {
  try {
    channel_->bus.drain();
  } catch (const EventLoop& loop) {
    error_ = Error{.kind = "event-loop", .cause = event_loop_message(loop.topics())};
  }
}

}  // namespace waydown::play
