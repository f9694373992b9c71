#include <fmt/ranges.h>

#include <optional>
#include <unordered_set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/prefetch.hpp"

namespace waydown::checks {
namespace {

template <class Item>
struct Reference {
  SharedList<Item> Level::*list;
  std::string Item::*field;
  std::string_view verb;
};

/// Reports the reference, and offers the nearest name or else `otherwise`.
template <class Item>
void report_reference(Survey& survey, const Reference<Item>& reference, std::size_t index,
                      std::string_view wanted, Speller& names, QuickFix otherwise) {
  const Item& item = (survey.level.*reference.list)[index];
  const std::string meant = names.meant(item.*reference.field);
  const auto change = [meant, field = reference.field](Item& changed) { changed.*field = meant; };
  const std::string message = fmt::format("{} {} '{}', but no {} has that id{}", label(item), reference.verb,
                                          item.*reference.field, wanted, suggestion(meant));
  survey.error("broken-reference", item, message).fix =
      meant.empty() ? std::move(otherwise) : edit_fix("Change to " + meant, reference.list, index, change);
}

Speller& room_speller(const Level& level, std::optional<Speller>& rooms) {
  if (!rooms) {
    rooms.emplace();
    for (const Room& room : level.rooms) rooms->add(room.id);
  }
  return *rooms;
}

void check_hallway_ends(Survey& survey, std::optional<Speller>& rooms) {
  using End = Reference<Hallway>;
  for (std::size_t i = 0; i < survey.level.hallways.size(); ++i) {
    prefetch_after(survey.level.hallways, i);
    for (const End& end : {End{&Level::hallways, &Hallway::from, "starts in"},
                           End{&Level::hallways, &Hallway::to, "ends in"}}) {
      if (survey.rooms.find(survey.level.hallways[i].*end.field) != nullptr) continue;
      report_reference(survey, end, i, "room", room_speller(survey.level, rooms),
                       remove_fix("Remove the hallway", &Level::hallways, i));
    }
  }
}

void check_ring(Survey& survey, std::size_t i, std::optional<Speller>& rooms) {
  const std::string& ring = survey.level.objects[i].ring;
  if (ring.empty() || survey.rooms.find(ring) != nullptr) return;
  report_reference<Object>(survey, {&Level::objects, &Object::ring, "rings"}, i, "room",
                           room_speller(survey.level, rooms),
                           set_fix("Clear its ring", i, &Object::ring, {}));
}

struct Announcers {
  std::unordered_set<std::string_view> ids;
  Speller names;
};

void check_teacher(Survey& survey, std::size_t i, std::optional<Announcers>& announcers) {
  const std::string& teacher = survey.level.objects[i].taught_by;
  if (teacher.empty()) return;
  if (!announcers) {
    announcers.emplace();
    for (const Object& object : survey.level.objects) {
      if (!object.type->lesson.empty() && announcers->ids.insert(object.id).second)
        announcers->names.add(object.id);
    }
  }
  if (announcers->ids.contains(teacher)) return;
  report_reference<Object>(survey, {&Level::objects, &Object::taught_by, "is taught by"}, i, "announcer",
                           announcers->names, set_fix("Clear taught_by", i, &Object::taught_by, {}));
}

/// Why the field may not name this object; empty if it may.
std::string objection_to(Survey& survey, const Object& object, const FieldDefinition& field,
                         const Object& target) {
  if (&target == &object) return "that is itself";
  const auto is_its_type = [&](const std::string& name) {
    return name == target.type->name || name == target.type->family;
  };
  if (!field.points_to.empty() && std::ranges::none_of(field.points_to, is_its_type)) {
    return fmt::format("that is no {}", fmt::join(field.points_to, " or "));
  }
  if (!field.destination) return {};
  if (!target.place) return "that has no x and y";
  survey.find_floor();
  return survey.floor.is_floor(target.place->corner()) ? "" : "that is not on floor";
}

void check_object_fields(Survey& survey, std::size_t i, std::optional<Speller>& names) {
  const Object& object = survey.level.objects[i];
  for (const FieldDefinition& field : object.type->fields) {
    if (field.kind != FieldKind::object || object.text(field.name).empty()) continue;
    const std::string& id = object.text(field.name);
    const std::string start = fmt::format("{} has '{}' as its '{}', but", label(object), id, field.name);
    if (const Object* target = survey.object_called(id)) {
      const std::string objection = objection_to(survey, object, field, *target);
      if (!objection.empty()) survey.error("bad-" + field.name, object, start + " " + objection);
      continue;
    }
    if (!names) {
      names.emplace();
      for (const Object& other : survey.level.objects) names->add(other.id);
    }
    const std::string meant = names->meant(id);
    Problem& problem =
        survey.error("broken-reference", object, start + " no object has that id" + suggestion(meant));
    if (meant.empty() && field.not_empty) continue;
    problem.fix = field_fix(meant.empty() ? "Clear " + field.name : "Change to " + meant, i, field, meant);
  }
}

}  // namespace

ObjectCheck room_references(Survey& survey) {
  std::optional<Speller> rooms;
  check_hallway_ends(survey, rooms);
  return {[&survey, rooms = std::move(rooms)](std::size_t i) mutable { check_ring(survey, i, rooms); }};
}

ObjectCheck teachers(Survey& survey) {
  return {[&survey, announcers = std::optional<Announcers>()](std::size_t i) mutable {
    check_teacher(survey, i, announcers);
  }};
}

ObjectCheck object_references(Survey& survey) {
  return {[&survey, names = std::optional<Speller>()](std::size_t i) mutable {
    check_object_fields(survey, i, names);
  }};
}

}  // namespace waydown::checks
