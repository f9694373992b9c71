#include "waydown/payload.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "core/bus/failure.hpp"
#include "core/bus/json_line.hpp"

namespace waydown {
namespace detail {
namespace {

/// Each Braces that is alive has its stamp here. Not for each thread, since a payload may be lent to another.
std::array<std::atomic<std::uint32_t>, 1024> live_stamps;
std::atomic<std::uint32_t>& place_of_stamp(std::uint32_t stamp) {
  return live_stamps[stamp % live_stamps.size()];
}

}  // namespace

Braces::Braces() {
  static std::atomic<std::uint32_t> last_stamp = 0;
  const std::uint32_t stamp = ++last_stamp;
  std::uint32_t vacant = 0;
  if (place_of_stamp(stamp).compare_exchange_strong(vacant, stamp)) stamp_ = stamp;
}

Braces::~Braces() {
  if (stamp_) place_of_stamp(stamp_) = 0;
}

void Braces::warn_if_ended(std::uint32_t stamp) {
  static std::atomic<std::uint32_t> last_warned = 0;
  if (place_of_stamp(stamp) == stamp || last_warned.exchange(stamp) == stamp) return;
  std::fputs(
      "waydown: a Payload is used after the statement that wrote its fields, so it dangles. Write the fields "
      "in "
      "the call that takes them, or keep them in a std::vector<waydown::Field>.\n",
      stderr);
}

}  // namespace detail

std::optional<std::int64_t> Value::whole_number() const {
  if (const auto* held = std::get_if<std::int64_t>(&value_)) return *held;
  const auto* held = std::get_if<double>(&value_);
  if (!held || std::trunc(*held) != *held || *held < -0x1p63 || *held >= 0x1p63) return std::nullopt;
  return static_cast<std::int64_t>(*held);
}

void Payload::reject(std::string_view name, std::string_view wanted) const {
  std::string message = "waydown::Payload: the field ";
  detail::append_json(message, name);
  std::string names;
  for (const Field& field : *this) {
    if (field.name == name) {
      detail::append_json(message += " is ", field.value);
      detail::throw_or_abort(std::invalid_argument(message.append(", which is not ").append(wanted)));
    }
    detail::append_json(names += names.empty() ? "" : ", ", field.name);
  }
  detail::throw_or_abort(
      std::invalid_argument(message + " is missing; there are " + (empty() ? "none" : names)));
}

}  // namespace waydown
