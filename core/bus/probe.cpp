#include "waydown/probe.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/bus/json_line.hpp"
#include "core/bus/tape.hpp"
#include "waydown/detail/tap.hpp"

namespace waydown {
namespace detail {

struct SignalTap {
  std::string_view api, topic;
  bool listened_to = false;
  TraceId id = 0;
  unsigned trace = 0;  ///< Which of the probe's traces `id` belongs to.
};

struct ListenerTap {
  std::shared_ptr<SignalTap> signal;
  Site site;
  ListenerFacts facts;
  std::uint64_t serial = 0;
  TraceId id = 0;
};

namespace {
thread_local Emission* innermost_emission = nullptr;
}

/// The one recording that all adapted signals share. Its lock is never held while the game's code runs.
class SignalProbe {
 public:
  template <class Work>
  static void with(Work work) {
    SignalProbe& probe = instance();
    const std::lock_guard lock(probe.mutex_);
    work(probe);
  }

  void start(const Recorder& recorder) {
    [[maybe_unused]] static const int at_exit = std::atexit(probe::end);
    recorder_ = recorder;
    ++trace_;
    levels_.clear();
    for (const auto& [serial, listener] : listeners_) record_sub(*listener);
  }

  void open(std::string_view name) {
    if (!trace_) start(Recorder::to_file("trace.jsonl", {.survive_crash = true}));
    if (!recorder_) return;
    close(name);
    levels_.push_back({std::string(name), recorder_->open(name), std::this_thread::get_id()});
  }

  void close(std::string_view name) {
    drop_expired();
    const auto level = std::ranges::find(levels_, name, &Level::name);
    if (level == levels_.end()) return;
    recorder_->close(level->id);
    levels_.erase(level);
  }

  void end() {
    drop_expired();
    if (recorder_) recorder_->end();
    recorder_.reset();
    levels_.clear();
  }

  void add(ListenerTap& listener) {
    listener.signal->listened_to = true;
    listeners_.emplace(listener.serial = ++serial_, &listener);
    if (recorder_) record_sub(listener);
  }

  void remove(ListenerTap& listener) {
    if (listeners_.erase(listener.serial) && recorder_)
      recorder_->unsub(listener.id, UnsubReason::by_hand, 0, {{}, 0});
    listener.id = 0;
  }

  void remove(const SignalTap& signal) {
    if (!is_in_trace(signal)) return;
    std::string json;
    JsonLine(json, "bus_end").always("bus", signal.id).text("why", "collected");
    recorder_->tape_->line(json);
  }

  void miss(const SignalTap& signal, const Site& site) {
    if (is_in_trace(signal)) recorder_->unsub_miss(signal.topic, signal.id, newest_level(), site);
  }

  void begin(Emission& emission, SignalTap& signal) {
    if (!recorder_ || !signal.listened_to) return;
    const Emission* cause = emission.outer_ && emission.outer_->running_ ? emission.outer_ : nullptr;
    emission.event_ = recorder_->pub({.topic = signal.topic,
                                      .bus = id_of(signal),
                                      .cause = cause ? cause->event_ : 0,
                                      .cause_sub = cause ? cause->running_ : 0});
  }

  void deliver(Emission& emission, const ListenerTap& listener) {
    if (!recorder_ || !emission.event_ || !listener.id) return;
    recorder_->deliver(emission.event_, emission.running_ = listener.id);
    emission.delivered_ = true;
  }

  void finish(const Emission& emission) {
    if (recorder_) recorder_->done(emission.event_);
  }

 private:
  struct Level {
    std::string name;
    TraceId id;
    std::thread::id thread;
  };

  /// Never destroyed, since static signals may end at any time.
  static SignalProbe& instance() {
    static SignalProbe& probe = *new SignalProbe;
    return probe;
  }

  bool is_in_trace(const SignalTap& signal) const { return recorder_ && signal.trace == trace_; }
  TraceId newest_level() const { return levels_.empty() ? 0 : levels_.back().id; }

  TraceId id_of(SignalTap& signal) {
    if (std::exchange(signal.trace, trace_) == trace_) return signal.id;
    Tape& tape = *recorder_->tape_;
    std::string json;
    JsonLine(json, "bus")
        .id("bus", signal.id = ++tape.ids.bus)
        .text("name", signal.topic)
        .text("api", signal.api);
    tape.line(json);
    return signal.id;
  }

  void record_sub(ListenerTap& listener) {
    const TraceId bus = id_of(*listener.signal);
    // An address is no identity, since the next object may get it. So an owner only lends its class.
    const std::string_view type = listener.facts.owner_class;
    const TraceId owner = type.empty() ? 0 : recorder_->object({.class_name = type});
    const bool guessed =
        !levels_.empty() && (levels_.size() > 1 || levels_.back().thread != std::this_thread::get_id());
    Tape& tape = *recorder_->tape_;
    std::string json;
    JsonLine(json, "sub")
        .id("sub", listener.id = ++tape.ids.sub)
        .always("topic", listener.signal->topic)
        .id("bus", bus)
        .id("owner", owner)
        .id("scope", newest_level())
        .flag("guessed", guessed)
        .text("handler", listener.facts.handler)
        .text("site", site_text(listener.site));
    tape.line(json);
  }

  void drop_expired() {
    for (auto next = listeners_.begin(); next != listeners_.end();) {
      ListenerTap& listener = *(next++)->second;
      if (listener.facts.expired && listener.facts.expired()) remove(listener);
    }
  }

  std::mutex mutex_;
  std::optional<Recorder> recorder_;
  unsigned trace_ = 0;
  std::vector<Level> levels_;
  std::map<std::uint64_t, ListenerTap*> listeners_;
  std::uint64_t serial_ = 0;
};

namespace {

template <class Tap>
void untap(Tap* tap) {
  SignalProbe::with([&](SignalProbe& probe) { probe.remove(*tap); });
  delete tap;
}

}  // namespace

std::shared_ptr<SignalTap> tap_signal(std::string_view api, std::string_view topic) {
  return {new SignalTap{.api = api, .topic = topic}, untap<SignalTap>};
}

std::shared_ptr<ListenerTap> tap_listener(std::shared_ptr<SignalTap> signal, const Site& site,
                                          ListenerFacts facts) {
  std::shared_ptr<ListenerTap> listener(new ListenerTap{std::move(signal), site, std::move(facts)},
                                        untap<ListenerTap>);
  SignalProbe::with([&](SignalProbe& probe) { probe.add(*listener); });
  return listener;
}

void tap_miss(const SignalTap& signal, const Site& site) {
  SignalProbe::with([&](SignalProbe& probe) { probe.miss(signal, site); });
}

Emission::Emission(SignalTap* signal) : signal_(signal), outer_(std::exchange(innermost_emission, this)) {
  if (signal) SignalProbe::with([&](SignalProbe& probe) { probe.begin(*this, *signal); });
}

Emission::~Emission() {
  innermost_emission = outer_;
  if (delivered_) SignalProbe::with([&](SignalProbe& probe) { probe.finish(*this); });
}

Delivery::Delivery(const ListenerTap& listener) : emission_(innermost_emission) {
  if (!emission_ || emission_->signal_ != listener.signal.get() || emission_->running_)
    emission_ = &unseen_.emplace(listener.signal.get());
  SignalProbe::with([&](SignalProbe& probe) { probe.deliver(*emission_, listener); });
}

Delivery::~Delivery() { emission_->running_ = 0; }

}  // namespace detail

namespace probe {
using detail::SignalProbe;

void open(std::string_view level) {
  SignalProbe::with([&](SignalProbe& probe) { probe.open(level); });
}
void close(std::string_view level) {
  SignalProbe::with([&](SignalProbe& probe) { probe.close(level); });
}
void end() {
  SignalProbe::with([](SignalProbe& probe) { probe.end(); });
}
void start(const Recorder& recorder) {
  SignalProbe::with([&](SignalProbe& probe) { probe.start(recorder); });
}

}  // namespace probe
}  // namespace waydown
