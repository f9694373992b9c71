#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "waydown/payload.hpp"
#include "waydown/recorder.hpp"

/// How records are packed in memory. It never leaves the process, so it may change freely.
namespace waydown::detail::packed {

/// The first byte of each record.
enum Tag : std::uint8_t {
  line,  ///< A rare record, as JSON without its closing brace.
  turn,  ///< Stamps the records that follow.
  time,  ///< Stamps the next `line` or `pub`, in microseconds.
  pub,
  deliver,
  asked,  ///< The delivery of a question. Its answer follows whatever the handler did.
  answered,
  roster,        ///< An event's deliveries to a list of ids, in which 0 stands for nobody.
  roster_again,  ///< The same, with the address of an earlier list.
};
constexpr std::size_t roster_again_size = 1 + sizeof(TraceId) + sizeof(const char*);

/// Which of its optional parts a `pub` has.
enum PubPart : std::uint8_t { query = 1, sender = 2, cause = 4, spot = 8 };

constexpr std::size_t longest_number = 10;

/// The most bytes that Writer::value() takes.
inline std::size_t room_for(const Value& value) { return 1 + longest_number + value.text().size(); }

/// Writes into room that was reserved. It is all inline, so that `at` can stay in a register.
struct Writer {
  char* at;

  void byte(std::uint64_t bits) { *at++ = static_cast<char>(bits); }
  template <class Number>
  void fixed(Number number) {
    std::memcpy(at, &number, sizeof number);
    at += sizeof number;
  }
  void number(std::uint64_t bits) {
    for (; bits >= 0x80; bits >>= 7) [[unlikely]]
      byte(bits | 0x80);
    byte(bits);
  }
  /// Names are short, and for those a call of memcpy costs more than the copy.
  [[gnu::always_inline]] void text(std::string_view text) {
    const std::size_t size = text.size();
    number(size);
    if (size >= 4 && size <= 8) {
      copy_ends<4>(text);
    } else if (size > 8 && size <= 16) {
      copy_ends<8>(text);
    } else {
      text.copy(at, size);
    }
    at += size;
  }
  template <std::size_t Size>
  void copy_ends(std::string_view text) const {
    std::memcpy(at, text.data(), Size);
    std::memcpy(at + text.size() - Size, text.data() + text.size() - Size, Size);
  }
  [[gnu::always_inline]] void value(const Value& value) {
    const Value::Variant& held = value.variant();
    byte(held.index());
    if (const auto* integer = std::get_if<std::int64_t>(&held)) {
      number(static_cast<std::uint64_t>(*integer));
    } else if (const auto* words = std::get_if<std::string_view>(&held)) {
      text(*words);
    } else if (const auto* real = std::get_if<double>(&held)) {
      number(std::bit_cast<std::uint64_t>(*real));
    } else {
      number(value.flag());
    }
  }
};

/// Turns packed records into lines of JSON.
class Unpacker {
 public:
  /// Appends the records in `bytes` to the text.
  void unpack(std::string_view bytes);
  /// Hands over the text. A question whose answer was dropped stays unanswered.
  std::string finish();

 private:
  std::uint8_t byte() { return static_cast<std::uint8_t>(*at_++); }
  template <class Number>
  Number fixed() {
    Number number;
    std::memcpy(&number, at_, sizeof number);
    at_ += sizeof number;
    return number;
  }
  std::uint64_t number();
  std::string_view text();
  Value value();

  void unpack_turn();
  void unpack_pub();
  void unpack_answer();
  void unpack_roster();
  void write_delivery(TraceId sub);
  void end_line();

  const char* at_ = nullptr;
  std::string out_;
  TraceId event_ = 0;

  TraceId delivery_event_ = 0;
  std::string delivery_start_;
  std::string line_end_ = "}\n";
  std::optional<std::uint64_t> microseconds_;
  std::vector<std::size_t> answer_places_;  ///< Where in the text each open question's answer goes.
};

}  // namespace waydown::detail::packed
