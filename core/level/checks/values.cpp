#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::checks {
namespace {

void check_own_topic(Survey& survey, std::size_t index, std::string Object::*field) {
  const Object& object = survey.level.objects[index];
  const std::string& topic = object.*field;
  if (!is_game_topic(topic)) return;
  const std::string own = "level" + topic.substr(topic.find('.'));
  const std::string message = fmt::format(
      "{} publishes '{}', but topics that begin with 'game.' are the game's own", label(object), topic);
  survey.error("game-topic", object, message).fix = set_fix("Change to " + own, index, field, own);
}

void check_monster(Survey& survey, std::size_t index) {
  const Object& monster = survey.level.objects[index];
  if (monster.route.find_first_not_of("UDLRW") != std::string::npos) {
    std::string route = monster.route;
    std::erase_if(route, [](char c) { return std::string_view("UDLRW").find(c) == std::string_view::npos; });
    survey
        .error("bad-route", monster, label(monster) + " has a route with letters other than U, D, L, R and W")
        .fix = set_fix("Remove the other letters", index, &Object::route, route);
  }
  if (monster.sight < 0) {
    survey.error("bad-sight", monster, label(monster) + " has a sight below 0").fix =
        set_fix("Set it to 0", index, &Object::sight, 0);
  }
}

}  // namespace

void values(Survey& survey) {
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    check_own_topic(survey, i, &Object::publishes);
    check_own_topic(survey, i, &Object::publishes_up);
    if (object.type == ObjectType::monster) check_monster(survey, i);
    if (object.type == ObjectType::counter && object.count < 1) {
      survey.error("bad-count", object, label(object) + " has a count below 1").fix =
          set_fix("Set it to 1", i, &Object::count, 1);
    }
    if (object.type == ObjectType::key && object.color.empty()) {
      survey.error("empty-color", object, label(object) + " has an empty color").fix =
          set_fix("Make it gold", i, &Object::color, std::string("gold"));
    }
  }
}

}  // namespace waydown::checks
