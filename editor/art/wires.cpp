#include "editor/art/wires.hpp"

#include "core/level/types/type.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace waydown::art {
namespace {

constexpr std::size_t most_curved_wires = 48;
constexpr std::size_t most_selected_wires = 256;

float length_of(Point step) { return std::hypot(step.x, step.y); }

/// Gathers wires until it has enough.
class WireList {
 public:
  WireList(const Scene& scene, std::size_t at_most) : scene_(scene), at_most_(at_most) {}
  bool full() const { return wires_.size() >= at_most_; }

  void add_outgoing(std::uint32_t object) {
    for (const Scene::Topic* topic : scene_.published_by(object)) {
      for (const std::uint32_t subscriber : topic->subscribers) {
        if (full()) return;
        add(object, subscriber);
      }
    }
  }

  /// Leaves out the publishers in `covered`, whose outgoing wires are added anyway.
  void add_incoming(std::uint32_t object, Rect covered) {
    for (const Scene::Topic* topic : scene_.heard_by(object)) {
      for (const std::uint32_t publisher : topic->publishers) {
        if (full()) return;
        if (covered.w == 0 || !scene_.area(publisher)->overlaps(covered)) add(publisher, object);
      }
    }
  }

  void draw(Painter& painter, Color color, bool bold) const {
    for (const std::array<Point, 2>& ends : wires_) {
      if (wires_.size() <= most_curved_wires) {
        draw_wire(painter, ends[0], ends[1], color, bold);
      } else {
        painter.line(ends, faded(color, 0.6F), 0);
      }
    }
  }

 private:
  Point socket(std::uint32_t object) const {
    return socket_of(scene_.level().objects[object], *scene_.area(object));
  }
  void add(std::uint32_t from, std::uint32_t to) {
    if (from != to) wires_.push_back({socket(from), socket(to)});
  }

  const Scene& scene_;
  std::size_t at_most_;
  std::vector<std::array<Point, 2>> wires_;
};

}  // namespace

Point socket_of(const Object& object, Rect area) {
  if (!object.type->may_ring) return box_of(area).centre();
  return centre_of({object.type->lesson.empty() ? area.x + area.w - 1 : area.x, area.y});
}

Point point_on_wire(Point from, Point to, float along) {
  const Point step = to - from;
  const float bow = std::min(0.16F, 1.6F / std::max(1.0F, length_of(step)));
  return from + step * along + Point{step.y, -step.x} * (bow * 4 * along * (1 - along));
}

void draw_wire(Painter& painter, Point from, Point to, Color color, bool bold) {
  const float length = length_of(to - from);
  if (length < 0.5F) return;
  // It stops short of both ends, to leave the objects in sight.
  const float margin = std::min(0.3F, 0.42F / length);
  std::array<Point, 15> curve;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    curve[i] =
        point_on_wire(from, to, margin + (1 - 2 * margin) * static_cast<float>(i) / (curve.size() - 1));
  }
  const Point tip = curve.back();
  const Point last_step = tip - curve[curve.size() - 2];
  const Point back = last_step * (-0.24F / length_of(last_step));
  const Point side{back.y * 0.62F, -back.x * 0.62F};
  const std::array head = {tip + back + side, tip, tip + back - side};

  const float width = bold ? 0.085F : 0.055F;
  const Color edge = rgb(0x0b1416, opacity_of(color) * 3 / 5);
  painter.line(curve, edge, width + 0.06F);
  painter.line(head, edge, width + 0.06F);
  painter.line(curve, color, width);
  painter.line(head, color, width);
  const Point plug{width * 1.3F, width * 1.3F};
  painter.fill({curve[0] - plug, curve[0] + plug}, color);
}

void draw_wires(Painter& painter, const Scene& scene, std::size_t at_most) {
  WireList wires(scene, at_most);
  if (const std::size_t count = scene.level().objects.size(); count <= few_objects) {
    for (std::uint32_t object = 0; object < count; ++object) wires.add_outgoing(object);
  } else {
    for (const AreaIndex::Entry& object : scene.objects_in(painter.visible())) {
      wires.add_outgoing(object.number);
      wires.add_incoming(object.number, painter.visible());
    }
  }
  wires.draw(painter, faded(wire_color, 0.8F), false);
}

void draw_wires_of(Painter& painter, const Scene& scene, std::span<const std::string> ids) {
  WireList wires(scene, most_selected_wires);
  for (const std::string& id : ids.first(std::min(ids.size(), most_selected_wires))) {
    for (const std::uint32_t object : scene.objects_named(id)) {
      wires.add_outgoing(object);
      wires.add_incoming(object, {0, 0, 0, 0});
    }
  }
  wires.draw(painter, rgb(0xa5f7ec), true);
}

}  // namespace waydown::art
