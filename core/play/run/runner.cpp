#include "core/play/run/runner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <cstdlib>
#include <utility>

#include "core/base/text.hpp"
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
  if (level_won_ || outcome_.lost || error_) return;
  channel_->begin_turn();
  if (letter == 'H' || letter == 'Q') {
    channel_->bus.publish(channel_->press, {{"button", letter == 'H' ? "history" : "query"}}, at(player()));
    return;
  }
  ++outcome_.turns;
  if (setup_.recorder) setup_.recorder->set_turn(outcome_.turns);
  take_turn(*this, direction_of(letter));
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
  const auto listen = [&](Topic topic, std::string_view name, Handler handler) {
    channel_->bus.subscribe(topic, std::move(handler), {.owner = self_, .handler = name}, site_at());
  };
  listen(channel_->won, "end level", [this] { level_won_ = true; });
  listen(channel_->health, "change health", [this](const Event& asked) {
    const auto amount = static_cast<int>(asked.payload["amount"].integer());
    outcome_.health = health_after(outcome_.health, amount, setup_.levels[outcome_.level].health);
    asked.answer(outcome_.health);
  });
  listen(channel_->send, "send player", [this](const Event& asked) {
    if (!sent_)
      sent_ = {.to = to_tile(*asked.at), .way = static_cast<Direction>(asked.payload["way"].integer())};
  });
  listen(channel_->disturb, "note load", [this](const Event& asked) {
    if (!compiled().sensors.empty()) disturb(to_tile(*asked.at));
  });
}

void Runner::open_level(std::size_t level, const std::vector<int>& state) {
  const LevelRun run{.channel = *channel_,
                     .scope = channel_->bus.open_scope(scope_name_of(setup_.levels[level], level)),
                     .level = setup_.levels[level],
                     .index = level,
                     .scene = scene_,
                     .player = outcome_.player,
                     .on_deed = setup_.on_deed};
  subscribe_map(run);
  subscribe_controls(run);
  levels_.push_back(std::make_unique<LiveObjects>(run, state));
}

void Runner::start_level(std::size_t level, std::optional<Tile> from) {
  outcome_.level = level;
  outcome_.health = setup_.levels[level].health;
  level_won_ = false;
  open_level(level);
  place_player(from.value_or(compiled().start));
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
  const Scope scope = levels_.back()->run().scope;
  switch (setup_.teardown) {
    case Teardown::scoped:
      bus.close_scope(scope);
      levels_.clear();
      break;
    case Teardown::none: bus.mark_over(scope); break;
    case Teardown::new_bus:
      bus.mark_over(scope);
      bus.remove_owner(self_);
      channel_.reset();
      levels_.clear();
      channel_ = std::make_unique<Channel>(setup_.recorder);
      game_scope_ = {};
      subscribe_self(game_scope_);
      break;
    case Teardown::flush_objects:
      levels_.back()->remove_objects();
      bus.mark_over(scope);
      break;
  }
}

void Runner::gather_scene() {
  static std::atomic<std::uint64_t> generations = 0;
  scene_ = {.generation = ++generations};
  scene_.figures.reserve(compiled().instances.size());
  channel_->bus.ask(channel_->draw, {}, {.sender = self_});
}

bool Runner::is_floor(Tile tile) { return anyone_says_yes(channel_->bus, channel_->is_floor, {}, at(tile)); }

bool Runner::is_refused(const Move& move) {
  return anyone_says_yes(channel_->bus, channel_->refuses,
                         {{"from_x", move.from.x},
                          {"from_y", move.from.y},
                          {"way", static_cast<int>(move.way)},
                          {"sent", move.sent}},
                         at(move.to));
}

void Runner::bump(const Move& move) {
  if (setup_.on_deed) levels_.back()->report_touches(move, true);
  deliver(channel_->bump, move);
}

void Runner::step(const Move& move) {
  if (setup_.on_deed) levels_.back()->report_touches(move, false);
  if (compiled().has_leavers) deliver(channel_->leave, {move.to, move.from, move.way, move.sent});
  deliver(channel_->step, move);
}

void Runner::deliver(Topic topic, const Move& move) {
  const auto send = [&](Payload payload) {
    // An arrival by stairs comes before what the step has queued, so where there can be one, moves do not
    // queue.
    if (compiled().effects.sends()) {
      channel_->bus.ask(topic, payload, at(move.to));
    } else {
      channel_->bus.enqueue(topic, payload, at(move.to));
    }
  };
  send({{"from_x", move.from.x},
        {"from_y", move.from.y},
        {"way", static_cast<int>(move.way)},
        {"sent", move.sent}});
}

std::vector<Shifted> Runner::weigh() {
  std::vector<Shifted> shifts;
  weighed_at_.clear();
  for (const Tile tile : std::exchange(disturbed_, {})) {
    for (const Answer& answer : channel_->bus.ask(channel_->weigh, {}, at(tile))) {
      const std::int64_t number = answer.value().integer();
      shifts.push_back({number > 0 ? Shift::down : Shift::up, static_cast<std::uint64_t>(std::abs(number))});
      weighed_at_[shifts.back().sensor] = tile;
    }
  }
  return shifts;
}

void Runner::shift(const Shifted& shifted) {
  channel_->bus.ask(
      channel_->shift,
      {{"sensor", static_cast<std::int64_t>(shifted.sensor)}, {"down", shifted.how == Shift::down}},
      at(weighed_at_.at(shifted.sensor)));
}

void Runner::note_loop() {
  error_ =
      Error{.kind = "event-loop",
            .cause = fmt::format("event loop: objects went up and down, or sent the player on, over {} times "
                                 "in one turn",
                                 with_commas(max_deliveries))};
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
