#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/play/rules/dispatch.hpp"
#include "core/play/run/level_run.hpp"

namespace waydown::play {

/// The dungeon objects of one run of a level, on a real bus. It subscribes each to what its rules ask for,
/// and turns what the rules do into events and questions. It must outlive those subscriptions.
class LiveObjects {
 public:
  /// `state` is what state() gave, or empty for the level as it starts.
  LiveObjects(const LevelRun& run, const std::vector<int>& state);
  LiveObjects(const LiveObjects&) = delete;
  LiveObjects& operator=(const LiveObjects&) = delete;

  const LevelRun& run() const { return run_; }
  std::vector<int> state() const;
  /// Ends the objects' subscriptions, and no others.
  void remove_objects();
  /// Tells the run's watcher of those that `move` is about to touch.
  void report_touches(const Move& move, bool refused);

  // The World of rules/dispatch.hpp.

  static constexpr bool speaks = true;
  const CompiledLevel& compiled() const { return compiled_; }
  int get(VariableId id) const { return values_[id]; }
  void set(VariableId id, int value) { values_[id] = value; }
  Tile place_of(const Instance& self) const { return presences_[self.index].place; }
  void place(const Instance& self, Tile tile);
  Tile player() const { return run_.player; }
  bool is_floor(const Instance& self, Tile tile);
  bool has_obstacle(const Instance& self, Tile tile);
  bool has_load(const Instance& self, Tile tile);
  void swallow(const Instance& self, Tile tile);
  int count(const Instance& self, ItemId item);
  void give(const Instance& self, ItemId item, bool kept);
  void spend(const Instance& self, ItemId item);
  int treasure(const Instance& self);
  void add_treasure(const Instance& self, int amount);
  int health(const Instance& self);
  void add_health(const Instance& self, int amount);
  void fired(const Instance& self) {
    if (run_.on_deed) run_.on_deed(Deed::fired, *self.object);
  }
  void done(const Instance& /*self*/) {}
  void publish(const Instance& self, TopicId topic) { enqueue(self, topics_[topic]); }
  void win(const Instance& self) { enqueue(self, channel_.won); }
  void send(const Instance& self, Tile tile, Direction way);
  void disturb(const Instance& self, Tile tile);
  void removed(const Instance& self);
  void say(const Instance& self, std::string_view text);
  void tell(const Instance& self, std::string_view text);
  void remember(const Instance& self);

 private:
  /// How far, in tiles each way, the query reaches.
  static constexpr int query_reach = 3;
  static constexpr std::uint32_t not_drawn = -1;

  /// A subscription that goes where its object goes.
  struct Follower {
    Subscription subscription;
    int reach = 0;
  };
  struct Presence {
    Owner owner;
    Tile place;
    std::uint32_t figure = not_drawn;  ///< its index in the scene
    int remembered = 0;                ///< its place in the History, from 1
    bool refused = false;              ///< its answer to the step under way
    std::vector<Follower> followers;
  };

  void restore(const std::vector<int>& state);
  void subscribe(const Instance& self);
  void subscribe_to_player(const Instance& self);
  void subscribe_to_neighbours(const Instance& self);
  void subscribe_wire(const Instance& self, const Wire& wire);
  void subscribe_to_history(const Instance& self);
  Subscription listen(const Instance& self, Topic topic, Handler handler, SubscribeOptions options,
                      const SourceLine& site);
  void listen_around(const Instance& self, int reach, Topic topic, std::string_view name,
                     const SourceLine& site, Handler handler);
  Area area_around(const Instance& self, int reach);
  void describe(const Instance& self);
  void enqueue(const Instance& sender, Topic topic, Payload payload = {});
  PublishOptions from(const Instance& sender) const { return {.sender = presences_[sender.index].owner}; }
  PublishOptions from(const Instance& sender, Tile at) const;

  Figure figure_of(const Instance& self);
  void draw(const Instance& self);
  /// Brings its figure up to date, after a handler that may have changed it.
  void redraw(const Instance& self);

  LevelRun run_;
  Channel& channel_;
  CompiledLevel compiled_;
  std::vector<int> values_;          ///< by VariableId
  std::vector<Topic> topics_;        ///< by TopicId
  std::vector<Presence> presences_;  ///< by instance
  int history_length_ = 0;
};

}  // namespace waydown::play
