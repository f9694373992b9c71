#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "editor/art/area_index.hpp"
#include "editor/art/figures.hpp"
#include "editor/model/play/play_session.hpp"

namespace waydown::editor {

/// One delivery, as it is shown on the map.
struct Pulse {
  std::optional<std::size_t> from;  ///< a figure; none when the sender has no place
  std::size_t to = 0;
  std::string topic;
  bool to_ghost = false;
  double age = 0;  ///< in seconds; below 0 while the delivery that caused it is still on its way
};

/// What the map shows of a game between its turns: who is where, what is moving, and what was delivered.
class Stage {
 public:
  static constexpr double step_seconds = 0.12;
  /// A step, and then the arrival by stairs or the flash of a wound.
  static constexpr double longest_seconds = 3 * step_seconds;
  static constexpr double travel_seconds = 0.35;
  static constexpr double pulse_seconds = 1.4;

  /// Once a frame, after the session's update. Its cost follows what has changed.
  void update(const PlaySession& session, double seconds);
  bool animating() const { return since_step_ < longest_seconds || !pulses_.empty(); }

  /// Places in the scene's figures, in the order of drawing them.
  std::vector<std::size_t> figures_in(Rect window) const;
  /// Those that a click on this tile can mean, the likeliest first. A ring is picked by its sign.
  std::vector<std::size_t> figures_at(Tile tile, bool hidden_too) const;
  const play::Figure& figure(std::size_t index) const { return figures_[index]; }
  bool is_ghost(std::size_t index) const { return figures_[index].level != level_; }
  std::size_t ghost_count() const { return ghost_count_; }
  art::Box box(std::size_t index) const;
  art::Pose pose(std::size_t index) const;

  art::Point player() const;
  /// From 0 to 1: the player grows back to full size on arriving by stairs.
  float player_size() const;
  /// From 1, just after a loss of health, to 0.
  float hurt() const {
    return hurt_ ? 1 - static_cast<float>(std::min(1.0, since_step_ / longest_seconds)) : 0;
  }
  bool facing_left() const { return facing_left_; }
  bool mid_stride() const { return since_step_ < step_seconds * 0.7 && player_from_ != player_; }

  const std::vector<Pulse>& pulses() const { return pulses_; }
  /// The delivery that the debugger has stepped to, or that a breakpoint stopped at.
  const std::optional<Pulse>& held_pulse() const { return held_; }

  /// From the debugger's objects to figures.
  std::optional<std::size_t> figure_of(const trace::Trace& trace, trace::Index object) const;

 private:
  void gather(const play::Game& game);
  void follow_changes(const play::Scene& scene);
  void begin_step(const PlaySession& session);
  std::optional<Pulse> pulse_of(const trace::Trace& trace, const trace::Delivery& delivery) const;
  float progress() const;
  /// Of what follows the step.
  float late_progress() const;

  std::vector<play::Figure> figures_;
  art::AreaIndex places_;
  std::unordered_map<TraceId, std::size_t> by_trace_id_;
  std::uint64_t generation_ = 0;
  std::size_t changes_read_ = 0;
  std::size_t level_ = 0;
  std::size_t ghost_count_ = 0;
  std::size_t position_ = 0;

  double since_step_ = longest_seconds;
  Tile player_;
  Tile player_from_;
  Tile stepped_to_;  ///< not `player_` when stairs or a conveyor took the player on
  int health_ = 0;
  bool hurt_ = false;
  Tile bump_;  ///< the way that the player tried to go, and could not
  bool facing_left_ = false;
  std::unordered_map<std::size_t, Tile> walked_from_;
  std::vector<Pulse> pulses_;
  std::optional<Pulse> held_;
};

/// The debugger's object for a figure or a layer of the scene, or `none`.
trace::Index traced_object(const trace::Trace& trace, TraceId id);
/// Selects an object's subscriptions, with one that the level's designer wrote ahead of the game's own.
void show_rows_of_object(Debugger& debugger, trace::Index object);

}  // namespace waydown::editor
