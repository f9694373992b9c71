#include "editor/model/play/stage.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/level/types/type.hpp"
#include "editor/art/wires.hpp"

namespace waydown::editor {
namespace {

constexpr std::size_t most_pulses = 64;
/// An event loop's turn has millions of records; its first deliveries show the cycle.
constexpr trace::Cursor most_records_for_pulses = 4096;
constexpr int longest_pulse_chain = 6;

Tile way_of(char letter) {
  return {letter == 'R' ? 1 : letter == 'L' ? -1 : 0, letter == 'D' ? 1 : letter == 'U' ? -1 : 0};
}

bool are_neighbours(Tile a, Tile b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) <= 1; }

bool is_level_event(const trace::Trace& trace, const trace::Event& event) {
  return !event.query && !is_game_topic(trace.text[event.topic]);
}

/// How many of the level's own events led up to this one.
int chain_length(const trace::Trace& trace, const trace::Event& event) {
  int length = 0;
  for (trace::Index cause = event.cause; cause != trace::none && length < longest_pulse_chain; ++length) {
    if (!is_level_event(trace, trace.events[cause])) break;
    cause = trace.events[cause].cause;
  }
  return length;
}

art::AreaIndex::Entry place_entry(const play::Figure& figure, std::size_t index) {
  return {figure.area, static_cast<std::uint32_t>(index)};
}

}  // namespace

void Stage::update(const PlaySession& session, double seconds) {
  since_step_ += seconds;
  for (Pulse& pulse : pulses_) pulse.age += seconds;
  std::erase_if(pulses_, [](const Pulse& pulse) { return pulse.age > pulse_seconds; });

  const play::Game& game = session.game();
  const bool same_scene = game.scene().generation == generation_;
  if (!same_scene) gather(game);
  if (same_scene && session.position() != position_) begin_step(session);
  follow_changes(game.scene());
  position_ = session.position();

  const Debugger& debugger = session.debugger();
  const trace::Delivery* delivery = debugger.delivery_at_cursor();
  const bool stepped_to = delivery != nullptr && delivery->event == debugger.selection().event;
  held_ = stepped_to ? pulse_of(debugger.trace(), *delivery) : std::nullopt;
}

void Stage::gather(const play::Game& game) {
  const play::Scene& scene = game.scene();
  *this = Stage();
  generation_ = scene.generation;
  changes_read_ = scene.changes.size();
  level_ = game.outcome().level;
  player_ = player_from_ = stepped_to_ = game.outcome().player;
  health_ = game.outcome().health;
  figures_ = scene.figures;
  for (std::size_t i = 0; i < figures_.size(); ++i) {
    places_.insert(place_entry(figures_[i], i));
    by_trace_id_[figures_[i].trace_id] = i;
    if (is_ghost(i) && !figures_[i].gone) ++ghost_count_;
  }
}

void Stage::follow_changes(const play::Scene& scene) {
  for (; changes_read_ < scene.changes.size(); ++changes_read_) {
    const std::size_t i = scene.changes[changes_read_];
    const play::Figure& now = scene.figures[i];
    if (now.area != figures_[i].area) {
      places_.erase(place_entry(figures_[i], i));
      places_.insert(place_entry(now, i));
      walked_from_[i] = figures_[i].area.corner();
    }
    if (is_ghost(i) && now.gone && !figures_[i].gone) --ghost_count_;
    figures_[i] = now;
  }
}

void Stage::begin_step(const PlaySession& session) {
  const Tile way = session.position() == 0 ? Tile() : way_of(session.moves()[session.position() - 1]);
  const Tile now = session.game().outcome().player;
  since_step_ = 0;
  walked_from_.clear();
  const bool next_move = session.position() == position_ + 1;
  bump_ = next_move && now == player_ ? way : Tile();
  player_from_ = next_move ? player_ : now;
  stepped_to_ = next_move && now != player_ && !are_neighbours(now, player_) ? player_ + way : now;
  hurt_ = std::exchange(health_, session.game().outcome().health) > session.game().outcome().health;
  player_ = now;
  if (way.x != 0) facing_left_ = way.x < 0;

  const trace::Trace& trace = session.debugger().trace();
  const trace::Cursor end =
      std::min(session.debugger().cursor(), session.move_began() + most_records_for_pulses);
  for (trace::Cursor at = session.move_began(); at < end && pulses_.size() < most_pulses; ++at) {
    if (trace.records[at].kind != trace::Kind::deliver) continue;
    const trace::Delivery& delivery = trace.deliveries[trace.records[at].subject];
    const trace::Event& event = trace.events[delivery.event];
    std::optional<Pulse> pulse = is_level_event(trace, event) ? pulse_of(trace, delivery) : std::nullopt;
    if (!pulse) continue;
    pulse->age = -travel_seconds * chain_length(trace, event);
    pulses_.push_back(std::move(*pulse));
  }
}

std::optional<Pulse> Stage::pulse_of(const trace::Trace& trace, const trace::Delivery& delivery) const {
  const trace::Event& event = trace.events[delivery.event];
  const std::optional<std::size_t> hearer = figure_of(trace, trace.subs[delivery.sub].owner);
  if (!hearer) return std::nullopt;
  return Pulse{figure_of(trace, event.sender), *hearer, std::string(trace.text[event.topic]),
               delivery.to_ghost};
}

std::optional<std::size_t> Stage::figure_of(const trace::Trace& trace, trace::Index object) const {
  if (object == trace::none) return std::nullopt;
  const auto found = by_trace_id_.find(trace.objects[object].id.code);
  return found == by_trace_id_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::size_t> Stage::figures_in(Rect window) const {
  std::vector<std::size_t> found;
  for (const art::AreaIndex::Entry& entry : places_.find(window)) {
    if (!figures_[entry.number].gone) found.push_back(entry.number);
  }
  std::ranges::sort(found, {},
                    [&](std::size_t i) { return std::pair(art::layer_of(*figures_[i].object), i); });
  return found;
}

std::vector<std::size_t> Stage::figures_at(Tile tile, bool hidden_too) const {
  std::vector<std::size_t> found = figures_in({tile.x, tile.y});
  std::erase_if(found, [&](std::size_t i) {
    const play::Figure& figure = figures_[i];
    if (figure.hidden && !hidden_too && !is_ghost(i)) return true;
    return figure.object->type->may_ring &&
           art::socket_of(*figure.object, figure.area) != art::centre_of(tile);
  });
  std::ranges::reverse(found);
  std::ranges::stable_partition(found, [&](std::size_t i) { return is_ghost(i); });
  return found;
}

float Stage::progress() const { return static_cast<float>(std::min(1.0, since_step_ / step_seconds)); }

float Stage::late_progress() const {
  return static_cast<float>(
      std::clamp((since_step_ - step_seconds) / (longest_seconds - step_seconds), 0.0, 1.0));
}

art::Box Stage::box(std::size_t index) const {
  const art::Box box = art::box_of(figures_[index].area);
  const auto from = walked_from_.find(index);
  if (from == walked_from_.end() || !are_neighbours(from->second, figures_[index].area.corner())) return box;
  const art::Point behind = (art::corner_of(from->second) - box.min) * (1 - progress());
  return {box.min + behind, box.max + behind};
}

art::Pose Stage::pose(std::size_t index) const {
  const play::Figure& figure = figures_[index];
  art::Pose pose = art::pose_of(*figure.object, figure.values);
  pose.hidden = figure.hidden;
  pose.ghost = is_ghost(index);
  // A crate that is put back fades in, and does not slide through the walls.
  const auto from = walked_from_.find(index);
  if (from != walked_from_.end() && !are_neighbours(from->second, figure.area.corner()))
    pose.opacity = late_progress();
  return pose;
}

float Stage::player_size() const {
  return progress() < 1 || are_neighbours(stepped_to_, player_) ? 1 : late_progress();
}

art::Point Stage::player() const {
  if (progress() == 1) {
    const float left = are_neighbours(stepped_to_, player_) ? 1 - late_progress() : 0;
    return art::corner_of(player_) + art::corner_of(stepped_to_ - player_) * left;
  }
  const float lunge = 0.2F * std::sin(progress() * std::numbers::pi_v<float>);
  return art::corner_of(stepped_to_) + art::corner_of(player_from_ - stepped_to_) * (1 - progress()) +
         art::corner_of(bump_) * lunge;
}

trace::Index traced_object(const trace::Trace& trace, TraceId id) {
  const auto found =
      std::ranges::find(trace.objects, id, [](const trace::Object& object) { return object.id.code; });
  return found == trace.objects.end() ? trace::none
                                      : static_cast<trace::Index>(found - trace.objects.begin());
}

void show_rows_of_object(Debugger& debugger, trace::Index object) {
  if (object == trace::none) return debugger.select_object(object);
  const trace::Trace& trace = debugger.trace();
  for (trace::Index i = trace.objects[object].last_sub; i != trace::none;
       i = trace.subs[i].previous_of_owner) {
    const trace::Phase phase = trace.subs[i].phase(debugger.cursor());
    const bool listening = phase == trace::Phase::live || phase == trace::Phase::ghost;
    if (listening && !is_game_topic(trace.text[trace.subs[i].topic])) return debugger.show_row(i);
  }
  debugger.select_object(object);
}

}  // namespace waydown::editor
