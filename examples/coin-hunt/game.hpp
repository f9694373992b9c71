#pragma once

#include <cstdint>
#include <memory>
#include <waydown/bus.hpp>

/// Pays for each coin that the player finds. Every level has its own.
class Banker : public std::enable_shared_from_this<Banker> {
 public:
  Banker(waydown::Bus& bus, waydown::Scope level)
      : bus_(bus), self_(bus.add_owner({.name = "banker", .class_name = "Banker", .scope = level})) {}

  void listen() {
    coins_ = bus_.scoped(bus_.subscribe("coin.found", [this] { pay(); }, {.owner = self_}));
  }

  /// The bug: the handler keeps the banker alive, so the banker never lets go of the handler.
  void listen_for_ever() {
    const auto banker = shared_from_this();
    coins_ = bus_.scoped(bus_.subscribe("coin.found", [banker] { banker->pay(); }, {.owner = self_}));
  }

 private:
  void pay() { bus_.publish("score", {{"points", 10}}, {.sender = self_}); }

  waydown::Bus& bus_;
  waydown::Owner self_;
  waydown::ScopedSubscription coins_;
};

class Game {
 public:
  Game(waydown::Bus& bus, bool leaky) : bus_(bus), leaky_(leaky) {
    const auto add_points = [this](const waydown::Event& event) {
      score_ += event.payload["points"].integer();
    };
    points_ = bus.scoped(bus.subscribe("score", add_points));
  }

  void next_level() {
    // This game cleans up by destroying its objects, and only tells the trace that the level is over.
    // With bus_.close_scope(level_) instead, the bus would clean up, and there could be no ghost.
    banker_.reset();
    bus_.mark_over(level_);

    level_ = bus_.open_scope("Cave");
    banker_ = std::make_shared<Banker>(bus_, level_);
    leaky_ ? banker_->listen_for_ever() : banker_->listen();
  }
  void find_coin() { bus_.publish("coin.found"); }
  std::int64_t score() const { return score_; }

 private:
  waydown::Bus& bus_;
  bool leaky_;
  std::int64_t score_ = 0;
  waydown::ScopedSubscription points_;
  waydown::Scope level_;
  std::shared_ptr<Banker> banker_;
};
