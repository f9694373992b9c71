#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/play/rules/conduct.hpp"
#include "core/play/run/venue.hpp"

namespace waydown::play {

/// The dungeon objects of one run of a level, on a real bus. It subscribes each to what its Conduct asks for,
/// and turns what the rules do into events and questions. It must outlive those subscriptions.
class Stage final : public Context {
 public:
  /// `state` is what state() gave, or empty for the level as it starts.
  Stage(const Venue& venue, std::vector<Word> state);

  const Venue& venue() const { return venue_; }
  const std::vector<Word>& state() const { return words_; }
  Tile start() const { return cast_.start; }
  /// Ends the objects' subscriptions, and no others.
  void remove_objects();

  Tile player() const override { return venue_.player; }
  bool player_holds(const Actor& asker, ColorId color) override;
  bool has_room(const Actor& monster, Tile tile) override;
  void fire(const Actor& actor) override { publish(actor, actor.publishes); }
  void publish(const Actor& actor, TopicId topic) override;
  void give_key(const Actor& actor, ColorId color, bool kept) override;
  void spend_key(const Actor& actor, ColorId color) override;
  void win(const Actor& actor) override;
  void give_treasure(const Actor& actor) override;
  void say(const Actor& actor, std::string_view text) override;
  void tell(const Actor& actor, std::string_view pattern, std::string_view word) override;
  void remember(const Actor& announcer) override;
  void moved(const Actor& actor) override;
  void removed(const Actor& actor) override;

 private:
  /// How far, in tiles each way, the query reaches.
  static constexpr int query_reach = 3;
  static constexpr std::size_t not_drawn = -1;

  /// A subscription that goes where its monster goes.
  struct Follower {
    Subscription subscription;
    int reach = 0;
  };
  struct Presence {
    Owner owner;
    std::size_t figure = not_drawn;  ///< its index in the scene
    std::vector<Follower> followers;
  };

  void subscribe(const Actor& actor);
  void subscribe_to_player(const Actor& actor);
  void subscribe_wire(const Actor& actor, const Wire& wire);
  void subscribe_to_history(const Actor& announcer);
  Subscription listen(const Actor& actor, Topic topic, Handler handler, SubscribeOptions options);
  void listen_around(const Actor& actor, int reach, Topic topic, std::string_view name, Handler handler);
  Area area_around(const Actor& actor, int reach) const;
  bool is_met(const Actor& actor, const Event& move) const;
  void describe(const Actor& actor);
  void enqueue(const Actor& sender, Topic topic, Payload payload = {});

  Figure figure_of(const Actor& actor) const;
  void draw(const Actor& actor);
  /// Brings the actor's figure up to date, after a handler that may have changed it.
  void redraw(const Actor& actor);

  Venue venue_;
  Channel& channel_;
  Cast cast_;
  std::vector<Word> words_;
  std::vector<Topic> topics_;        ///< by TopicId
  std::vector<Presence> presences_;  ///< by actor
};

}  // namespace waydown::play
