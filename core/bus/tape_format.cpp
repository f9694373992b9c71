#include "core/bus/tape_format.hpp"

#include <utility>

#include "core/bus/json_line.hpp"

namespace waydown::detail::packed {

std::uint64_t Unpacker::number() {
  std::uint64_t bits = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t next = byte();
    bits |= (next & 0x7F) << shift;
    if (next < 0x80) return bits;
  }
}

std::string_view Unpacker::text() {
  const std::size_t size = number();
  return {std::exchange(at_, at_ + size), size};
}

Value Unpacker::value() {
  const std::size_t type = byte();
  const auto type_is = [type](const Value& example) { return type == example.variant().index(); };
  if (type_is("")) return text();
  const std::uint64_t bits = number();
  if (type_is(0)) return static_cast<std::int64_t>(bits);
  if (type_is(0.0)) return std::bit_cast<double>(bits);
  return type_is(true) ? Value(bits != 0) : Value();
}

void Unpacker::unpack(std::string_view bytes) {
  for (at_ = bytes.data(); at_ != bytes.data() + bytes.size();) {
    switch (const auto tag = static_cast<Tag>(byte())) {
      case line:
        out_ += text();
        end_line();
        break;
      case turn: unpack_turn(); break;
      case time: microseconds_ = number(); break;
      case pub: unpack_pub(); break;
      case deliver:
      case asked:
        event_ = number();
        write_delivery(number());
        if (tag == asked) answer_places_.push_back(out_.size() - std::string_view("}\n").size());
        break;
      case answered: unpack_answer(); break;
      case roster:
        event_ = fixed<TraceId>();
        unpack_roster();
        break;
      case roster_again: {
        event_ = fixed<TraceId>();
        const char* const earlier = fixed<const char*>();
        const char* const next = std::exchange(at_, earlier);
        unpack_roster();
        at_ = next;
      }
    }
  }
}

void Unpacker::unpack_pub() {
  const std::uint8_t parts = byte();
  event_ = fixed<TraceId>();
  JsonLine json(out_, "pub");
  json.always("event", event_).always("topic", text());
  json.id("bus", number()).flag("query", parts & query);
  if (parts & sender) json.id("sender", number());
  if (parts & cause) {
    json.id("cause", number());
    json.id("cause_sub", number());
  }
  if (parts & spot) json.at(Spot{static_cast<int>(number()), static_cast<int>(number())});
  const std::size_t fields = number();
  for (std::size_t field = 0; field < fields; ++field) {
    out_ += field ? "," : R"(,"data":{)";
    append_json(out_, text());
    out_ += ':';
    append_json(out_, value());
  }
  if (fields) out_ += '}';
  end_line();
}

void Unpacker::unpack_answer() {
  const std::size_t place = answer_places_.back();
  answer_places_.pop_back();
  const Value answer = value();
  if (!answer.has_value()) return;
  std::string field = R"(,"answer":)";
  append_json(field, answer);
  out_.insert(place, field);
}

void Unpacker::unpack_roster() {
  for (std::size_t left = number(); left; --left) {
    if (const TraceId sub = number()) write_delivery(sub);
  }
}

/// Most lines are these, so all but the subscription's id is put into words once.
void Unpacker::write_delivery(TraceId sub) {
  if (delivery_start_.empty() || delivery_event_ != event_) {
    delivery_event_ = event_;
    delivery_start_.clear();
    JsonLine(delivery_start_, "deliver").always("event", event_);
    delivery_start_ += R"(,"sub":)";
  }
  append_json(out_ += delivery_start_, Value(sub));
  out_ += line_end_;
}

void Unpacker::unpack_turn() {
  line_end_ = R"(,"turn":)";
  append_json(line_end_, Value(number()));
  line_end_ += "}\n";
}

void Unpacker::end_line() {
  if (const auto microseconds = std::exchange(microseconds_, std::nullopt)) {
    append_json(out_ += R"(,"ms":)", Value(static_cast<double>(*microseconds) / 1000));
  }
  out_ += line_end_;
}

std::string Unpacker::finish() {
  answer_places_.clear();
  return std::exchange(out_, {});
}

}  // namespace waydown::detail::packed
