#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "waydown/event.hpp"

namespace waydown::detail {

/// The template argument in a signature that the compiler wrote.
constexpr std::string_view template_argument(std::string_view signature) {
#if defined(_MSC_VER) && !defined(__clang__)
  signature.remove_prefix(signature.find('<') + 1);
  return signature.substr(0, signature.rfind('>'));
#else
  signature.remove_prefix(signature.find(" = ") + 3);
  return signature.substr(0, signature.rfind(']'));
#endif
}

#if defined(_MSC_VER) && !defined(__clang__)
#define WAYDOWN_SIGNATURE __FUNCSIG__
#else
#define WAYDOWN_SIGNATURE __PRETTY_FUNCTION__
#endif

// They return `auto`, or GCC would add to the signature what std::string_view stands for.
template <class T>
constexpr auto name_of_type() {
  return template_argument(WAYDOWN_SIGNATURE);
}
template <auto Constant>
constexpr auto name_of_constant() {
  return template_argument(WAYDOWN_SIGNATURE);
}

/// What a bus knows of a struct that is published. Its address is its identity, since names can repeat.
struct EventType {
  std::string_view name;
  std::size_t name_hash;
  /// 0 unless copying its bytes copies it.
  std::size_t plain_size;
  std::size_t alignment;
  Held (*move_to_heap)(void* event);
};

constexpr std::size_t hash_of_name(std::string_view name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193;
  return hash ^ hash >> 16;
}

template <class E>
inline constexpr EventType event_type = {
    name_of_type<E>(), hash_of_name(name_of_type<E>()), std::is_trivially_copyable_v<E> ? sizeof(E) : 0,
    alignof(E), [](void* event) -> Held {
      return {new E(std::move(*static_cast<E*>(event))), [](void* held) { delete static_cast<E*>(held); }};
    }};

/// Not what the calls that take a topic would accept.
template <class E>
concept TypedEvent = (std::is_class_v<E> || std::is_enum_v<E>)&&std::is_same_v<E, std::remove_cv_t<E>> &&
                     !std::is_convertible_v<E&, std::string_view> && !std::is_convertible_v<E&, Topic> &&
                     !std::is_convertible_v<E, std::string_view> && !std::is_convertible_v<E, Topic>;

template <class F, class E>
concept HandlerOf = std::is_invocable_v<F&, const E&, const Event&> || std::is_invocable_v<F&, const E&> ||
                    std::is_invocable_v<F&>;

}  // namespace waydown::detail
