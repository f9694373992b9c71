#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

namespace waydown {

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

  friend bool operator==(const Value&, const Value&) = default;

 private:
  template <class T>
  T get(T otherwise) const {
    const T* held = std::get_if<T>(&value_);
    return held ? *held : otherwise;
  }

  Variant value_;
};

struct Field {
  std::string_view name;
  Value value;
};

/// A view of an event's fields: `{{"points", 10}, {"who", name}}`, or a vector or array of Field.
/// Write it in the call that takes it. The bus copies what it has to keep, and so must a handler.
class Payload {
 public:
  Payload() = default;
  Payload(std::initializer_list<Field> fields) : Payload(std::data(fields), fields.size()) {}
  template <std::ranges::contiguous_range Fields>
    requires std::same_as<std::ranges::range_value_t<Fields>, Field>
  Payload(const Fields& fields) : Payload(std::ranges::data(fields), std::ranges::size(fields)) {}
  explicit Payload(const Field* first, std::size_t count) : first_(first), size_(count) {}

  /// The first field of this name, or an empty value.
  Value operator[](std::string_view name) const {
    for (const Field& field : *this) {
      if (field.name == name) return field.value;
    }
    return {};
  }
  const Field* begin() const { return first_; }
  const Field* end() const { return first_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  const Field* first_ = nullptr;
  std::size_t size_ = 0;
};

/// A tile, or any other point of a grid.
struct Spot {
  int x = 0;
  int y = 0;
  friend bool operator==(Spot, Spot) = default;
};

}  // namespace waydown
