#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {
namespace {

/// An object alone, with a player who has every item and a way that is always clear.
class Rehearsal {
 public:
  explicit Rehearsal(const Variant& variant) : variant_(variant) {
    for (std::size_t i = 0; i < variant.variables.size(); ++i) values_[i] = variant.variables[i].first;
  }

  /// How often it has fired, and published each field's topic.
  int fired = 0;
  std::array<int, max_type_fields> published{};

  void run(const Program& program) {
    if (values_[gone_variable] == 0) perform(program.body, *this);
  }
  void meet_player() {
    const Program& stepped = variant_.on(Hook::stepped);
    const bool refuses = !stepped || evaluate(variant_.on(Hook::refuses).body, *this) != 0;
    run(refuses ? variant_.on(Hook::bumped) : stepped);
    for (const Hook hook : {Hook::pressed, Hook::released, Hook::left}) run(variant_.on(hook));
  }

  int read(const Term& term) const { return term.op == Op::variable ? values_[term.value] : 1; }
  void act(const Term& term) {
    if (term.op == Op::fire) ++fired;
    if (term.op == Op::publish) ++published[term.value];
    if (term.op == Op::vanish || term.op == Op::win) values_[gone_variable] = 1;
    if (term.op != Op::assign) return;
    values_[term.value] = std::clamp(evaluate(term.args[0], *this), 0, variant_.variables[term.value].most);
  }

 private:
  const Variant& variant_;
  VariableValues values_{};
};

/// Which topics may be published twice in one play.
class Repeats {
 public:
  explicit Repeats(Survey& survey) {
    publish("game.tick", 2);
    for (const Object& object : survey.level.objects) {
      if (object.type->can_fire || !object.fields.empty()) add(object, survey.variants.of(object));
    }
    while (!repeating_.empty()) {
      const std::vector<const Object*> relays = std::move(topics_[repeating_.back()].relays);
      repeating_.pop_back();
      for (const Object* relay : relays) publish(relay->publishes, 2);
    }
  }

  bool can_repeat(std::string_view topic) const {
    const auto found = topics_.find(topic);
    return found != topics_.end() && found->second.times >= 2;
  }

 private:
  struct Traffic {
    int times = 0;
    std::vector<const Object*> relays;  ///< they fire again each time that the topic comes
  };

  /// The player keeps coming back. A wire that can fire the object delivers once, and any other each time.
  void add(const Object& object, const Variant& variant) {
    constexpr int visits = 6;
    Rehearsal rehearsal(variant);
    for (int visit = 0; visit < visits; ++visit) {
      rehearsal.meet_player();
      for (const Reaction& reaction : object.on) {
        const int action = object.type->action_index(reaction.action);
        if (action < 0) continue;
        const Program& program = variant.actions[action];
        const bool fires = program.effects.uses(Op::fire);
        if (fires == (visit == 0)) rehearsal.run(program);
        if (visit == 0 && fires && !reaction.once && fires_again(variant, program)) {
          topics_[reaction.topic].relays.push_back(&object);
        }
      }
    }
    if (object.type->can_fire) publish(object.publishes, std::max(rehearsal.fired, 1));
    for (std::size_t i = 0; i < object.type->fields.size(); ++i) {
      if (rehearsal.published[i] > 0)
        publish(object.text(object.type->fields[i].name), rehearsal.published[i]);
    }
  }

  static bool fires_again(const Variant& variant, const Program& action) {
    constexpr int most_deliveries = 64;
    Rehearsal rehearsal(variant);
    for (int i = 0; i < most_deliveries && rehearsal.fired < 2; ++i) rehearsal.run(action);
    return rehearsal.fired >= 2;
  }

  void publish(std::string_view topic, int times) {
    if (topic.empty()) return;
    int& total = topics_[topic].times;
    if (total >= 2) return;
    total += times;
    if (total >= 2) repeating_.push_back(topic);
  }

  std::unordered_map<std::string_view, Traffic> topics_;
  std::vector<std::string_view> repeating_;
};

}  // namespace

void repeated_lines(Survey& survey) {
  std::optional<Repeats> repeats;
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    // What can be hidden again really does appear more than once.
    if (std::ranges::count(object.on, "hide", &Reaction::action) > 0) continue;
    for (std::size_t entry = 0; entry < object.on.size(); ++entry) {
      const Reaction& reaction = object.on[entry];
      if (reaction.action != "show" || reaction.say.empty() || reaction.once) continue;
      if (!repeats) repeats.emplace(survey);
      if (!repeats->can_repeat(reaction.topic)) continue;
      const std::string message =
          fmt::format("{} appears once, but says its line each time that '{}' is published", label(object),
                      reaction.topic);
      survey.warning("repeated-line", object, message).fix =
          reaction_fix("Say it once", i, entry, [](Reaction& changed) { changed.once = true; });
    }
  }
}

}  // namespace waydown::checks
