#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "waydown/detail/braces.hpp"

namespace waydown {

namespace detail {
class BusCore;
class BusFront;

template <class T>
constexpr std::string_view kind_of_field() {
  if (std::same_as<T, bool>) return "a flag";
  if (std::integral<T>) return "an integer that fits the type asked for";
  return std::floating_point<T> ? "a number" : "text";
}
}  // namespace detail

/// Nothing, a flag, an integer, a number or text. Like std::string_view, it does not own its text.
class Value {
 public:
  using Variant = std::variant<std::monostate, bool, std::int64_t, double, std::string_view>;

  Value() = default;
  template <std::same_as<bool> Flag>
  Value(Flag flag) : value_(flag) {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Value(Integer integer) : value_(static_cast<std::int64_t>(integer)) {}
  Value(double number) : value_(number) {}
  Value(std::string_view text) : value_(text) {}
  Value(const char* text) : value_(std::string_view(text ? text : "")) {}
  Value(const std::string& text) : value_(std::string_view(text)) {}

  bool has_value() const { return value_.index() != 0; }
  /// Each of these gives `otherwise` for a value of another type. An integer also reads as a number.
  bool flag(bool otherwise = false) const { return get(otherwise); }
  std::int64_t integer(std::int64_t otherwise = 0) const { return get(otherwise); }
  double number(double otherwise = 0) const {
    return std::holds_alternative<std::int64_t>(value_) ? static_cast<double>(integer()) : get(otherwise);
  }
  std::string_view text(std::string_view otherwise = {}) const { return get(otherwise); }
  const Variant& variant() const { return value_; }

  /// The value as a bool, an integer type, float, double, std::string or std::string_view. Empty if it is of
  /// another kind, or does not fit: 10.0 reads as an int and 10.5 does not.
  template <class T>
  std::optional<T> as() const {
    if constexpr (std::same_as<T, bool>) {
      if (const auto* held = std::get_if<bool>(&value_)) return *held;
    } else if constexpr (std::integral<T>) {
      const std::optional<std::int64_t> whole = whole_number();
      if (whole && static_cast<std::int64_t>(static_cast<T>(*whole)) == *whole &&
          (*whole >= 0 || std::numeric_limits<T>::is_signed)) {
        return static_cast<T>(*whole);
      }
    } else if constexpr (std::floating_point<T>) {
      if (std::holds_alternative<double>(value_) || whole_number()) return static_cast<T>(number());
    } else {
      static_assert(
          std::same_as<T, std::string_view> || std::same_as<T, std::string>,
          "a field is a bool, an integer, a floating-point number, std::string or std::string_view");
      if (const auto* held = std::get_if<std::string_view>(&value_)) return T(*held);
    }
    return std::nullopt;
  }

  friend bool operator==(const Value&, const Value&) = default;

 private:
  template <class T>
  T get(T otherwise) const {
    const T* held = std::get_if<T>(&value_);
    return held ? *held : otherwise;
  }
  std::optional<std::int64_t> whole_number() const;

  Variant value_;
};

struct Field {
  std::string_view name;
  Value value;
};

/// A view of an event's fields: `{{"points", 10}, {"who", name}}`, or a vector or array of Field.
/// Write it in the call that takes it. The bus copies what it has to keep, and so must a handler.
/// Without NDEBUG, reading one whose braces have ended prints a warning.
class Payload {
 public:
  Payload() = default;
  Payload(const std::initializer_list<Field>& fields) : Payload(std::data(fields), fields.size()) {}
#ifdef NDEBUG
  Payload(std::initializer_list<Field>&& fields WAYDOWN_LIFETIME_BOUND) : Payload(fields) {}
#else
  Payload(std::initializer_list<Field>&& fields WAYDOWN_LIFETIME_BOUND, const detail::Braces& braces = {})
      : Payload(fields) {
    stamp_ = braces.stamp();
  }
#endif
  template <std::ranges::contiguous_range Fields>
    requires std::same_as<std::ranges::range_value_t<Fields>, Field>
  Payload(const Fields& fields) : Payload(std::ranges::data(fields), std::ranges::size(fields)) {}
  explicit Payload(const Field* first, std::size_t count)
      : first_(first), size_(static_cast<std::uint32_t>(count)) {}

  /// The first field of this name, or an empty value.
  Value operator[](std::string_view name) const {
    for (const Field& field : *this) {
      if (field.name == name) return field.value;
    }
    return {};
  }
  /// The field as a T; see Value::as(). If there is none, it throws std::invalid_argument and says what there
  /// is.
  template <class T>
  T get(std::string_view name) const {
    std::optional<T> value = (*this)[name].template as<T>();
    if (!value) reject(name, detail::kind_of_field<T>());
    return *std::move(value);
  }
  const Field* begin() const {
#ifndef NDEBUG
    check_braces();
#endif
    return first_;
  }
  const Field* end() const { return first_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  friend class detail::BusCore;
  friend class detail::BusFront;

  [[noreturn]] void reject(std::string_view name, std::string_view wanted) const;
  void check_braces() const {
    if (stamp_) detail::Braces::warn_if_ended(stamp_);
  }

  const Field* first_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t stamp_ = 0;  ///< Also there with NDEBUG, so that a debug game can link a release library.
};

/// A tile, or any other point of a grid.
struct Spot {
  int x = 0;
  int y = 0;
  friend bool operator==(Spot, Spot) = default;
};

}  // namespace waydown
