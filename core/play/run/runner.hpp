#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/play/game.hpp"
#include "core/play/run/inventory.hpp"
#include "core/play/run/stage.hpp"

namespace waydown::play {

/// Runs the turns and changes the levels. It reaches the map and the objects only through the bus.
class Runner {
 public:
  explicit Runner(Setup setup);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void move(char letter);
  Snapshot save() const;
  void restore(const Snapshot& snapshot);

  const Setup& setup() const { return setup_; }
  const Outcome& outcome() const { return outcome_; }
  const Scene& scene() const { return scene_; }
  const std::optional<Error>& error() const { return error_; }
  std::size_t subscription_count() const { return channel_->bus.subscription_count(); }

  // The World of rules/turn.hpp.

  Tile player() const { return outcome_.player; }
  void place_player(Tile tile) { outcome_.player = tile; }
  bool is_floor(Tile tile);
  bool is_refused(Tile from, Tile to);
  void step(Tile from, Tile to) { enqueue_move(channel_->step, from, to); }
  void bump(Tile from, Tile to) { enqueue_move(channel_->bump, from, to); }
  void greet_at(Tile tile);
  void announce(TopicId topic);
  void drain();
  bool level_over() const { return level_won_ || error_.has_value(); }

 private:
  void open_game();
  void subscribe_self(Scope scope);
  void open_stage(std::size_t level, std::vector<Word> state = {});
  void start_level(std::size_t level, std::optional<Tile> from);
  void go_down_while_won();
  void tear_down();
  void gather_scene();
  void enqueue_move(Topic topic, Tile from, Tile to);
  PublishOptions at(Tile tile) const { return {.sender = self_, .at = to_spot(tile)}; }

  Setup setup_;
  Outcome outcome_;
  Scene scene_;
  Inventory inventory_{outcome_};
  std::optional<Error> error_;
  bool level_won_ = false;
  /// The level being played comes last. Those before it leaked, and their subscriptions still need them.
  std::vector<std::unique_ptr<Stage>> stages_;
  std::unique_ptr<Channel> channel_;
  Scope game_scope_;
  Owner self_;
};

}  // namespace waydown::play
