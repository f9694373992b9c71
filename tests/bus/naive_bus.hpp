#pragma once

#include <algorithm>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "waydown/bus.hpp"

namespace waydown {

/// A subscription in plain numbers. Owners and scopes count from 1; 0 is none.
struct Wish {
  std::string topic;
  int owner = 0;
  int scope = 0;
  int rank = 0;
  bool once = false;
  std::optional<Area> area;
  std::function<std::optional<int>(int payload)> handler;
};

/// What docs/bus.md promises, written in the slowest and plainest way.
class NaiveBus {
 public:
  void subscribe(Wish wish) {
    const bool live = owner_live_[wish.owner] && scope_live_[wish.scope];
    if (!wish.scope) wish.scope = owner_scope_[wish.owner];
    subs_.push_back({std::move(wish), live});
  }
  void unsubscribe(int sub) { subs_[sub].live = false; }
  void move(int sub, Area area) { subs_[sub].wish.area = area; }
  void unsubscribe_all() {
    for (Sub& sub : subs_) sub.live = false;
  }
  void open_scope(const std::string& name) {
    if (const int open = std::exchange(scope_named_[name], static_cast<int>(scope_live_.size())))
      close_scope(open);
    scope_live_.push_back(true);
  }
  void close_scope(int scope) {
    scope_live_[scope] = false;
    for (Sub& sub : subs_) sub.live &= sub.wish.scope != scope;
    for (std::size_t owner = 1; owner < owner_live_.size(); ++owner) {
      if (owner_scope_[owner] == scope) owner_live_[owner] = false;
    }
  }
  void add_owner(int scope) {
    owner_scope_.push_back(scope);
    owner_live_.push_back(scope_live_[scope]);
  }
  void remove_owner(int owner) {
    owner_live_[owner] = false;
    for (Sub& sub : subs_) sub.live &= sub.wish.owner != owner;
  }
  void publish(const std::string& topic, int payload, std::optional<Spot> at) {
    queue_.push_back({topic, payload, at});
    if (depth_ == 0) drain(nullptr);
  }
  std::vector<int> ask(const std::string& topic, int payload, std::optional<Spot> at) {
    std::vector<int> answers;
    std::exception_ptr failure;
    for (Sub* sub : listeners({topic, payload, at})) {
      if (failure) break;
      if (const auto answer = call(*sub, payload, failure)) answers.push_back(*answer);
    }
    if (depth_ == 0) drain(failure);
    if (failure) std::rethrow_exception(failure);
    return answers;
  }
  /// The delivery counts of the live subscriptions.
  std::vector<std::uint64_t> deliveries() const {
    std::vector<std::uint64_t> counts;
    for (const Sub& sub : subs_) {
      if (sub.live) counts.push_back(sub.deliveries);
    }
    return counts;
  }

 private:
  struct Sub {
    Wish wish;
    bool live;
    std::uint64_t deliveries = 0;
  };
  struct Message {
    std::string topic;
    int payload;
    std::optional<Spot> at;
  };

  std::vector<Sub*> listeners(const Message& message) {
    std::vector<Sub*> list;
    for (Sub& sub : subs_) {
      const std::optional<Area>& area = sub.wish.area;
      const std::optional<Spot>& at = message.at;
      const bool outside =
          area && at &&
          (at->x < area->x || at->y < area->y || at->x >= area->x + area->w || at->y >= area->y + area->h);
      if (sub.wish.topic == message.topic && !outside) list.push_back(&sub);
    }
    std::ranges::stable_sort(list, {}, [](const Sub* sub) { return sub->wish.rank; });
    return list;
  }
  std::optional<int> call(Sub& sub, int payload, std::exception_ptr& failure) {
    if (!sub.live) return std::nullopt;
    sub.live = !sub.wish.once;
    ++sub.deliveries;
    std::optional<int> answer;
    ++depth_;
    try {
      answer = sub.wish.handler(payload);
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
    --depth_;
    return answer;
  }
  void drain(std::exception_ptr failure) {
    for (; !queue_.empty(); queue_.pop_front()) {
      for (Sub* sub : listeners(queue_.front())) call(*sub, queue_.front().payload, failure);
    }
    if (failure) std::rethrow_exception(failure);
  }

  std::deque<Sub> subs_;
  std::deque<Message> queue_;
  std::vector<bool> scope_live_{true}, owner_live_{true};
  std::vector<int> owner_scope_{0};
  std::map<std::string, int> scope_named_;
  int depth_ = 0;
};

}  // namespace waydown
