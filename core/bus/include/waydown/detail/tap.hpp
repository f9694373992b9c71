#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "waydown/detail/event_type.hpp"
#include "waydown/probe.hpp"

// What the adapters for other libraries' signals share. All text must last as long as the program.
namespace waydown::detail {

/// Each of these is in the trace until its last pointer is dropped.
struct SignalTap;
struct ListenerTap;

struct ListenerFacts {
  std::string_view handler{};
  std::string_view owner_class{};
  /// For a library that keeps a dead listener for a while: whether it will never be called again.
  std::function<bool()> expired{};
};

std::shared_ptr<SignalTap> tap_signal(std::string_view api, std::string_view topic);
std::shared_ptr<ListenerTap> tap_listener(std::shared_ptr<SignalTap> signal, const Site& site,
                                          ListenerFacts facts = {});
/// A removal that matched nothing.
void tap_miss(const SignalTap& signal, const Site& site);

/// Lives while a signal calls its listeners. The signal may be null, or be destroyed meanwhile.
class Emission {
 public:
  explicit Emission(SignalTap* signal);
  Emission(const Emission&) = delete;
  Emission& operator=(const Emission&) = delete;
  ~Emission();

 private:
  friend class SignalProbe;
  friend class Delivery;
  const SignalTap* signal_;
  Emission* outer_;
  TraceId event_ = 0;
  TraceId running_ = 0;
  bool delivered_ = false;
};

/// Lives while one listener runs. The listener may be destroyed meanwhile.
class Delivery {
 public:
  explicit Delivery(const ListenerTap& listener);
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;
  ~Delivery();

 private:
  std::optional<Emission> unseen_;  ///< For an emission through the library's own class.
  Emission* emission_;
};

}  // namespace waydown::detail
