#include "core/level/fields.hpp"

#include <algorithm>
#include <vector>

#include "core/level/vocabulary.hpp"

namespace waydown {
namespace {

std::vector<std::string_view> own_fields(ObjectType type) {
  switch (type) {
    case ObjectType::announcer: return {"ring", "messages", "once", "history"};
    case ObjectType::trigger: return {"ring", "once"};
    case ObjectType::button: return {"mode", "publishes_up"};
    case ObjectType::key: return {"color", "kept"};
    case ObjectType::door: return {"open", "key"};
    case ObjectType::chest: return {"key", "gives"};
    case ObjectType::counter: return {"count", "once"};
    case ObjectType::monster: return {"strategy", "route", "sight"};
    case ObjectType::waydown: return {"key"};
    default: return {};
  }
}

}  // namespace

FieldNames object_fields(ObjectType type, bool placed) {
  // Each list ends in "w" and "h", for cutting off.
  static const auto lists = [] {
    std::array<std::vector<std::string_view>, type_names.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = {"id", "type", "x", "y", "hidden", "publishes", "on", "taught_by", "name", "sprite", "props"};
      for (const std::string_view name : own_fields(static_cast<ObjectType>(i))) all[i].push_back(name);
      all[i].insert(all[i].end(), {"w", "h"});
    }
    return all;
  }();
  const FieldNames names = lists[static_cast<std::size_t>(type)];
  return placed && may_be_wide(type) ? names : names.first(names.size() - 2);
}

const UnknownField* unknown_verb(const Reaction& reaction) {
  const auto found = std::ranges::find(reaction.unknown, "do", &UnknownField::name);
  return reaction.verb != Verb::none || found == reaction.unknown.end() ? nullptr : &*found;
}

}  // namespace waydown
