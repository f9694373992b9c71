#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/trace/trace.hpp"

// The words of the trace format: field names, record types and reasons for a removal.
namespace waydown::trace {

enum class Key {
  t,
  event,
  sub,
  topic,
  bus,
  ms,
  turn,
  data,
  cause,
  cause_sub,
  sender,
  site,
  why,
  scope,
  owner,
  handler,
  once,
  library,
  by,
  query,
  answer,
  object,
  name,
  type,
  ref,
  at,
  count,
  version,
  app,
  engine,
  calls,
  watched,
  note,
  kept,
  api,
  same,
  guessed,
  frames,
  skip,
  sites,
  built,
  moved,
  done,
  unknown
};
inline constexpr std::array<std::string_view, static_cast<std::size_t>(Key::unknown)> key_words{
    "t",         "event",  "sub",    "topic",  "bus",     "ms",    "turn",    "data", "cause",
    "cause_sub", "sender", "site",   "why",    "scope",   "owner", "handler", "once", "library",
    "by",        "query",  "answer", "object", "name",    "class", "ref",     "at",   "count",
    "version",   "app",    "engine", "calls",  "watched", "note",  "kept",    "api",  "same",
    "guessed",   "frames", "skip",   "sites",  "built",   "moved", "done"};

// The commonest come first.
inline constexpr std::array<std::pair<std::string_view, Kind>, 16> kind_words{
    {{"deliver", Kind::deliver},
     {"pub", Kind::pub},
     {"done", Kind::done},
     {"sub", Kind::sub},
     {"unsub", Kind::unsub},
     {"object", Kind::object},
     {"destroy", Kind::destroy},
     {"unsub_miss", Kind::unsub_miss},
     {"bus", Kind::bus},
     {"bus_end", Kind::bus_end},
     {"open", Kind::open},
     {"close", Kind::close},
     {"trace", Kind::trace},
     {"end", Kind::end},
     {"source", Kind::source},
     {"dropped", Kind::dropped}}};

inline constexpr std::array<std::pair<std::string_view, Why>, 6> why_words{{{"scope", Why::scope},
                                                                            {"once", Why::once},
                                                                            {"explicit", Why::by_hand},
                                                                            {"bulk", Why::bulk},
                                                                            {"collected", Why::collected},
                                                                            {"refused", Why::refused}}};

constexpr std::size_t key_slot(std::string_view word) {
  return (word.size() + static_cast<unsigned char>(word.front()) +
          static_cast<unsigned char>(word[word.size() / 2]) * 7 +
          static_cast<unsigned char>(word.back()) * 6) %
         256;
}

// A perfect hash, since looking up keys is the inner loop of reading.
inline constexpr std::array<Key, 256> key_table = [] {
  std::array<Key, 256> table{};
  table.fill(Key::unknown);
  for (std::size_t i = 0; i < key_words.size(); ++i) table[key_slot(key_words[i])] = static_cast<Key>(i);
  return table;
}();
static_assert(256 - std::count(key_table.begin(), key_table.end(), Key::unknown) == key_words.size(),
              "two keys share a slot: change the factors in key_slot");

inline std::string_view word_for(Key key) { return key_words[static_cast<std::size_t>(key)]; }

/// `word == known` for a known word of one to nine letters, with no loop and no call.
inline bool is_short_word(std::string_view word, std::string_view known) {
  const std::size_t size = known.size();
  if (word.size() != size || word[size / 2] != known[size / 2]) return false;
  if (size < 4) return word.front() == known.front() && word.back() == known.back();
  return std::memcmp(word.data(), known.data(), 4) == 0 &&
         std::memcmp(&word[size - 4], &known[size - 4], 4) == 0;
}
static_assert(std::ranges::max(key_words, {}, &std::string_view::size).size() <= 9);

inline Key key_for(std::string_view word) {
  const Key key = word.empty() ? Key::unknown : key_table[key_slot(word)];
  return key != Key::unknown && is_short_word(word, word_for(key)) ? key : Key::unknown;
}

template <class Words, class Meaning>
Meaning meaning_of(std::string_view word, const Words& words, Meaning fallback) {
  for (const auto& [known, meaning] : words) {
    if (word.starts_with(known.front()) && known == word) return meaning;
  }
  const std::string plain = lower_case(trim(word));
  return plain == word ? fallback : meaning_of(plain, words, fallback);
}

}  // namespace waydown::trace
