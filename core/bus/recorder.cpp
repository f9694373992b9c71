#include "waydown/recorder.hpp"

#include <utility>

#include "core/bus/json_line.hpp"
#include "core/bus/tape.hpp"

namespace waydown {
namespace {

std::string_view unsub_reason_text(UnsubReason why) {
  switch (why) {
    case UnsubReason::once: return "once";
    case UnsubReason::scope: return "scope";
    case UnsubReason::bulk: return "bulk";
    case UnsubReason::by_hand: break;
  }
  return "explicit";
}

}  // namespace

Recorder::Recorder(std::shared_ptr<detail::Tape> tape) : tape_(std::move(tape)) {}

Recorder Recorder::in_memory(const Options& options) {
  return Recorder(std::make_shared<detail::Tape>(options, std::nullopt));
}

Recorder Recorder::to_file(const std::string& path, const Options& options) {
  return Recorder(std::make_shared<detail::Tape>(options, path));
}

std::string Recorder::take() { return tape_->take(); }
void Recorder::flush() { tape_->flush(); }
const std::string& Recorder::error() const { return tape_->error(); }
void Recorder::set_turn(std::int64_t turn) { tape_->set_turn(turn); }
void Recorder::end() { tape_->end(); }

TraceId Recorder::open(std::string_view scope_name) {
  std::string json;
  detail::JsonLine(json, "open").id("scope", ++tape_->ids.scope).text("name", scope_name);
  tape_->line(json);
  return tape_->ids.scope;
}

void Recorder::close(TraceId scope) {
  std::string json;
  detail::JsonLine(json, "close").always("scope", scope);
  tape_->line(json);
  tape_->flush();
}

TraceId Recorder::bus(std::string_view name, TraceId scope) {
  std::string json;
  detail::JsonLine(json, "bus").id("bus", ++tape_->ids.bus).text("name", name).id("scope", scope);
  tape_->line(json);
  return tape_->ids.bus;
}

void Recorder::bus_end(TraceId bus) {
  std::string json;
  detail::JsonLine(json, "bus_end").always("bus", bus);
  tape_->line_unless_last(json);
}

TraceId Recorder::object(const Object& object) {
  std::string json;
  detail::JsonLine(json, "object")
      .id("object", ++tape_->ids.object)
      .text("name", object.name)
      .text("class", object.class_name)
      .id("scope", object.scope)
      .text("ref", object.ref)
      .at(object.at);
  tape_->line(json);
  return tape_->ids.object;
}

void Recorder::destroy(TraceId object) {
  std::string json;
  detail::JsonLine(json, "destroy").always("object", object);
  tape_->line(json);
}

TraceId Recorder::sub(const Sub& sub, const Site& site) {
  std::string json;
  detail::JsonLine(json, "sub")
      .id("sub", ++tape_->ids.sub)
      .always("topic", sub.topic)
      .id("bus", sub.bus)
      .id("owner", sub.owner)
      .id("scope", sub.scope)
      .text("handler", sub.handler)
      .text("site", detail::site_text(site))
      .flag("once", sub.once)
      .flag("library", sub.library);
  tape_->line(json);
  return tape_->ids.sub;
}

void Recorder::unsub(TraceId sub, UnsubReason why, TraceId by, const Site& site) {
  std::string json;
  detail::JsonLine(json, "unsub")
      .always("sub", sub)
      .text("why", unsub_reason_text(why))
      .id("by", by)
      .text("site", detail::site_text(site));
  tape_->line(json);
}

void Recorder::unsub_miss(std::string_view topic, TraceId bus, TraceId by, const Site& site) {
  std::string json;
  detail::JsonLine(json, "unsub_miss")
      .always("topic", topic)
      .id("bus", bus)
      .id("by", by)
      .text("site", detail::site_text(site));
  tape_->line(json);
}

TraceId Recorder::pub(const Pub& pub, Payload data) { return tape_->pub(pub, data, std::nullopt); }

void Recorder::deliver(TraceId event, TraceId sub, const Value& answer) {
  if (!answer.has_value()) return tape_->deliver(event, sub);
  tape_->asked(event, sub);
  tape_->answered(answer);
}

void Recorder::done(TraceId event) { tape_->done(event); }

}  // namespace waydown
