#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "tests/bus/naive_bus.hpp"

namespace waydown {
namespace {

/// The real bus behind NaiveBus's interface.
class NumberedBus {
 public:
  void subscribe(Wish wish) {
    const Wish& kept = wishes_.emplace_back(std::move(wish));
    const auto small = [this, sub = subs_.size()](const Event& event) { call(sub, event); };
    // The bus stores small functions in its lists, and others on the heap.
    Handler handler = subs_.size() % 2 ? Handler(small) : Handler(std::function(small));
    subs_.push_back(bus.subscribe(kept.topic, std::move(handler),
                                  {.owner = owners_[kept.owner],
                                   .scope = scopes_[kept.scope],
                                   .area = kept.area,
                                   .rank = kept.rank,
                                   .once = kept.once},
                                  Site(std::to_string(subs_.size()), 0)));
  }
  void unsubscribe(int sub) { bus.unsubscribe(subs_[sub]); }
  void move(int sub, Area area) { bus.move(subs_[sub], area); }
  void unsubscribe_all() { bus.unsubscribe_all(); }
  void open_scope(const std::string& name) { scopes_.push_back(bus.open_scope(name)); }
  void close_scope(int scope) { bus.close_scope(scopes_[scope]); }
  void add_owner(int scope) { owners_.push_back(bus.add_owner({.scope = scopes_[scope]})); }
  void remove_owner(int owner) { bus.remove_owner(owners_[owner]); }
  void publish(const std::string& topic, int payload, std::optional<Spot> at) {
    note_publish();
    bus.publish(topic, {{"n", payload}}, {.at = at});
  }
  std::vector<int> ask(const std::string& topic, int payload, std::optional<Spot> at) {
    note_publish();
    std::vector<int> answers;
    for (const Answer& answer : bus.ask(topic, {{"n", payload}}, {.at = at})) {
      answers.push_back(static_cast<int>(answer.value().integer()));
    }
    return answers;
  }
  std::vector<std::uint64_t> deliveries() const {
    std::vector<std::uint64_t> counts;
    for (const SubscriptionInfo& row : bus.subscriptions()) counts.push_back(row.deliveries);
    return counts;
  }

  Bus bus;
  Recorder recorder = Recorder::in_memory();
  std::string trace;
  std::vector<std::string> story;  ///< Who published and who was called, as the trace should have it.

 private:
  void note_publish() {
    story.push_back("pub by " + (running_.empty() ? "" : std::to_string(running_.back())));
  }
  void call(std::size_t sub, const Event& event) {
    story.push_back("call " + std::to_string(sub));
    if (story.size() % 101 == 0) trace += recorder.take();
    running_.push_back(sub);
    const std::shared_ptr<void> on_return(nullptr, [this](void*) { running_.pop_back(); });
    if (const auto answer = wishes_[sub].handler(static_cast<int>(event.payload["n"].integer())))
      event.answer(*answer);
  }

  std::vector<std::size_t> running_;
  std::deque<Wish> wishes_;
  std::vector<Subscription> subs_;
  std::vector<Scope> scopes_{Scope()};
  std::vector<Owner> owners_{Owner()};
};

/// Does random things to a bus, from outside and from its handlers, and logs all that it sees.
template <class AnyBus>
class RandomGame {
 public:
  RandomGame(AnyBus& bus, unsigned seed) : bus_(bus), random_(seed) {}

  std::vector<std::int64_t> play() {
    for (int step = 0; step < 200; ++step) {
      fuel_ = 12;
      try {
        act();
      } catch (const Thrown& thrown) {
        log_.push_back(-thrown.sub);
      }
      if (step % 20 == 19) std::ranges::copy(bus_.deliveries(), std::back_inserter(log_));
    }
    return log_;
  }

 private:
  struct Thrown {
    int sub;
  };

  int below(int limit) { return static_cast<int>(random_() % limit); }
  /// Mostly one of the latest of `count`, counted from 1, which is likely to be live.
  int recent(int count) { return std::max(1, count - below(4)); }
  int recent_or_none(int count) { return count && below(3) == 0 ? recent(count) : 0; }
  std::string name() { return {static_cast<char>('a' + below(3))}; }
  Area area() { return {below(6) - 3, below(6) - 3, below(7), below(7)}; }
  std::optional<Spot> spot() {
    return below(3) ? std::nullopt : std::optional(Spot{below(6) - 2, below(6) - 2});
  }

  std::optional<int> handle(int sub, int payload) {
    log_.insert(log_.end(), {sub, payload});
    while (fuel_ > 0 && below(4) == 0) {
      --fuel_;
      act();
    }
    if (below(60) == 0) throw Thrown{sub};
    return below(2) ? std::optional(sub) : std::nullopt;
  }

  void subscribe() {
    bus_.subscribe({.topic = name(),
                    .owner = recent_or_none(owners_),
                    .scope = recent_or_none(scopes_),
                    .rank = below(5) ? 0 : below(3) - 1,
                    .once = below(8) == 0,
                    .area = below(4) ? std::nullopt : std::optional(area()),
                    .handler = [this, sub = subs_++](int payload) { return handle(sub, payload); }});
  }

  void act() {
    const int roll = below(200);
    const std::string topic = name();
    const std::optional<Spot> at = spot();
    if (roll < 70 || subs_ == 0) return subscribe();
    if (roll < 120) return bus_.publish(topic, roll, at);
    if (roll < 140) {
      std::ranges::copy(bus_.ask(topic, roll, at), std::back_inserter(log_));
      return;
    }
    const int sub = below(2) ? below(subs_) : recent(subs_) - 1;
    if (roll < 165) return bus_.unsubscribe(sub);
    if (roll < 175) return bus_.move(sub, area());
    if (roll < 183 || scopes_ == 0) {
      ++scopes_;
      return bus_.open_scope(topic);
    }
    if (roll < 193 || owners_ == 0) {
      ++owners_;
      return bus_.add_owner(recent_or_none(scopes_));
    }
    if (roll < 196) return bus_.close_scope(recent(scopes_));
    if (roll < 199) return bus_.remove_owner(recent(owners_));
    bus_.unsubscribe_all();
  }

  AnyBus& bus_;
  std::mt19937 random_;
  std::vector<std::int64_t> log_;
  int subs_ = 0, scopes_ = 0, owners_ = 0, fuel_ = 0;
};

}  // namespace

TEST(BusModel, RandomGamesGoAsOnANaiveBus) {
  std::size_t seen = 0;
  for (unsigned seed = 1; seed <= 200; ++seed) {
    NaiveBus naive;
    NumberedBus real;
    if (seed % 3 == 0) real.bus.record(real.recorder);
    const std::vector<std::int64_t> expected = RandomGame(naive, seed).play();
    ASSERT_EQ(RandomGame(real, seed).play(), expected) << "seed " << seed;
    seen += expected.size();
  }
  EXPECT_GT(seen, 100'000U);
}

TEST(BusModel, TheTraceOfARandomGameTellsWhatHappened) {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    NumberedBus real;
    real.bus.record(real.recorder);
    RandomGame(real, seed).play();
    std::map<int, std::string> sites;
    std::vector<std::string> story;
    std::istringstream lines(real.trace + real.recorder.take());
    for (std::string line; std::getline(lines, line);) {
      const nlohmann::json record = nlohmann::json::parse(line);
      if (record["t"] == "sub") sites[record["sub"]] = record["site"];
      if (record["t"] == "pub") story.push_back("pub by " + sites[record.value("cause_sub", 0)]);
      if (record["t"] == "deliver") story.push_back("call " + sites[record["sub"]]);
    }
    ASSERT_EQ(story, real.story) << "seed " << seed;
  }
}

}  // namespace waydown
