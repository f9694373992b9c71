#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/checks/speller.hpp"
#include "core/level/fields.hpp"
#include "core/level/level_file.hpp"
#include "core/level/level_stream.hpp"

namespace waydown::checks {
namespace {

/// Where a list of unknown fields is. `list` is null for the level's own.
template <class Item>
struct FieldOwner {
  SharedList<Item> Level::*list = nullptr;
  std::size_t index = 0;
  std::optional<std::size_t> reaction;

  UnknownFields& fields(Level& level) const {
    if (list == nullptr) return level.unknown;
    Item& item = (level.*list).edit(index);
    if constexpr (std::is_same_v<Item, Object>) {
      if (reaction) return item.on[*reaction].unknown;
    }
    return item.unknown;
  }
};

UnknownFields without(UnknownFields fields, const std::string& name) {
  std::erase_if(fields, [&](const UnknownField& field) { return field.name == name; });
  return fields;
}

/// Renames a field by way of the text, so that the reader judges its value and its clashes with other fields.
template <class Item>
std::optional<QuickFix> rename_fix(const Level& level, FieldOwner<Item> owner, std::size_t field,
                                   const std::string& name) {
  const std::size_t index = std::exchange(owner.index, 0);
  Level part = owner.list == nullptr ? level : Level{.width = 1, .height = 1};
  if (owner.list != nullptr) (part.*owner.list).push_back((level.*owner.list)[index]);
  part.types.sources.clear();
  if (owner.list == nullptr && !level.objects.empty()) part.objects = {};
  if (name == "objects" && !level.objects.empty()) return std::nullopt;
  const std::string marker = "\x01renamed\x01";
  const std::string title = owner.fields(part)[field].name == name ? "Turn it on" : "Rename to " + name;
  owner.fields(part)[field].name = marker;
  // The other fields that have no effect in version 1 stay as they are.
  const UnknownFields others = without(owner.fields(part), marker);
  std::erase_if(owner.fields(part), [&](const UnknownField& each) { return each.name != marker; });
  std::string text = level_text(part);
  const std::string quoted = json_string(marker);
  text.replace(text.find(quoted), quoted.size(), json_string(name));
  relabel_version(text, level_version);  // A field of a later version is read only in that version.
  auto read = parse_level(std::move(text), {}, level.types);
  if (!read) return std::nullopt;
  read->level.map_art = level.map_art;
  if (!read->level.types.sources.empty()) return std::nullopt;  // their files are not read here
  read->level.types = level.types;
  if (owner.list == nullptr && !level.objects.empty()) read->level.objects = level.objects;
  owner.fields(read->level) = others;
  if (owner.list == nullptr)
    return QuickFix{title, [whole = read->level](Level& changed) { changed = whole; }};
  return edit_fix(title, owner.list, index,
                  [item = (read->level.*owner.list)[0]](Item& changed) { changed = item; });
}

class FieldCheck {
 public:
  explicit FieldCheck(Survey& survey) : survey_(survey) {}

  template <class Subject, class Item>
  void check(const Subject& subject, const UnknownFields& fields, FieldNames known, FieldNames known_in_first,
             FieldOwner<Item> owner) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::string& name = fields[i].name;
      if (is_users_field(name) || std::ranges::count(known_in_first, name) > 0) continue;
      const bool dormant = std::ranges::count(known, name) > 0;
      const auto [cached, fresh] = meant_.try_emplace({known.data(), known.size(), name});
      if (fresh) cached->second = dormant ? name : nearest_name(name, known);
      const std::string& meant = cached->second;
      Problem& problem = survey_.warning(
          "unknown-field", subject,
          dormant ? fmt::format("on {}, {}", title(subject), dormant_field_message(name))
                  : fmt::format("{} has the unknown field '{}'{}", title(subject), name, suggestion(meant)));
      if (meant.empty()) {
        problem.fix = {"Remove the field", [owner, name](Level& level) {
                         std::erase_if(owner.fields(level),
                                       [&](const UnknownField& field) { return field.name == name; });
                       }};
      } else if (renames_left_ > 0) {
        renames_left_ -= owner.list == nullptr ? 50 : 1;
        problem.fix = rename_fix(survey_.level, owner, i, meant);
      }
    }
  }

 private:
  static std::string title(const Level&) { return "the level"; }
  static std::string title(const auto& item) { return label(item); }

  Survey& survey_;
  std::map<std::tuple<const std::string_view*, std::size_t, std::string_view>, std::string> meant_;
  int renames_left_ = 200;  ///< each is tried out, which costs a save and a load of its owner
};

}  // namespace

void unknown_fields(Survey& survey) {
  const Level& level = survey.level;
  FieldCheck fields(survey);
  fields.check(level, level.unknown, level_fields(), level_fields(1), FieldOwner<Object>{});
  for (std::size_t i = 0; i < level.rooms.size(); ++i) {
    fields.check(level.rooms[i], level.rooms[i].unknown, room_fields, room_fields,
                 FieldOwner<Room>{&Level::rooms, i});
  }
  for (std::size_t i = 0; i < level.hallways.size(); ++i) {
    fields.check(level.hallways[i], level.hallways[i].unknown, hallway_fields, hallway_fields,
                 FieldOwner<Hallway>{&Level::hallways, i});
  }
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Object& object = level.objects[i];
    fields.check(object, object.unknown, object_fields(object), object_fields(object, 1),
                 FieldOwner<Object>{&Level::objects, i});
    for (std::size_t entry = 0; entry < object.on.size(); ++entry) {
      fields.check(object, object.on[entry].unknown, reaction_fields, reaction_fields,
                   FieldOwner<Object>{&Level::objects, i, entry});
    }
  }
}

}  // namespace waydown::checks
