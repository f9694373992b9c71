#include "core/proof/agenda.hpp"

#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace waydown::proof {
namespace {

const std::vector<std::string>& lessons_of(const Object& object) { return object.lines("teaches"); }

class AgendaWriter {
 public:
  AgendaWriter(Agenda& agenda, const Model& model, const Options& options)
      : agenda_(agenda), model_(model), options_(options) {}

  void run() {
    using enum Subject::Kind;
    ask({win}, {.goal = {win_mark}});
    ask({loop}, {.goal = {loop_mark}, .was_asked = model_.may_loop});
    const bool asks_softlock = options_.has_goal && !model_.compiled.level.may_get_stuck;
    ask({softlock}, {.kind = Question::Kind::stuck, .goal = {win_mark}, .was_asked = asks_softlock});
    for (const Instance& instance : model_.instances()) ask_lesson(instance);
    for (std::uint32_t index = 0; index < agenda_.mechanics.size(); ++index) ask_mechanic(index);
    for (const Instance& instance : model_.instances()) ask_claims(instance);
    for (const Instance& instance : model_.instances()) {
      if (!instance.object->type->must_fire) continue;
      ask({ever_fires, instance.index},
          {.goal = {mark_of(Deed::fired, instance.index)}, .wants_moves = false});
    }
  }

 private:
  std::uint32_t ask(Subject subject, Question question) {
    if (!question.was_asked) question.answer = Question::Answer::no;
    agenda_.subjects.push_back(subject);
    agenda_.questions.push_back(std::move(question));
    return static_cast<std::uint32_t>(agenda_.questions.size() - 1);
  }

  Mark mark_for(Deed deed, std::string_view id) {
    if (index_by_id_.empty()) {
      for (const Instance& instance : model_.instances())
        index_by_id_.emplace(instance.object->id, instance.index);
    }
    return mark_of(deed, index_by_id_.at(id));
  }

  Marks marks_for(Deed deed, const std::vector<std::string>& ids) {
    Marks marks;
    for (const std::string& id : ids) marks.push_back(mark_for(deed, id));
    sort_unique(marks);
    return marks;
  }

  void ask_lesson(const Instance& pupil) {
    if (pupil.object->taught_by.empty() || !pupil.placed() || !pupil.variant->touchable) return;
    const Marks touch = {mark_of(Deed::touched, pupil.index)};
    ask({Subject::Kind::untaught, pupil.index}, {.goal = touch,
                                                 .avoid = {mark_for(Deed::fired, pupil.object->taught_by)},
                                                 .last_turn_is_exempt = true});
    ask({Subject::Kind::ever_touched, pupil.index}, {.goal = touch, .wants_moves = false});
  }

  void ask_mechanic(std::uint32_t index) {
    const Mechanic& mechanic = agenda_.mechanics[index];
    const Marks lessons = marks_for(Deed::fired, mechanic.teachers);
    if (!lessons.empty()) {
      ask({Subject::Kind::lesson_skipped, index},
          {.goal = {win_mark}, .avoid = lessons, .wants_shortest = false});
    }
    if (mechanic.objects.empty() || options_.curriculum.known.contains(mechanic.name)) return;
    ask({Subject::Kind::untaught_mechanic, index},
        {.goal = marks_for(Deed::touched, mechanic.objects), .avoid = lessons, .last_turn_is_exempt = true});
  }

  void ask_claims(const Instance& instance) {
    using enum Subject::Kind;
    const Object& object = *instance.object;
    if (!object.type->can_fire) return;
    const Marks done = {mark_of(Deed::done, instance.index)};
    if (object.required) ask({skippable, instance.index}, {.goal = {win_mark}, .avoid = done});
    if (!object.after.empty())
      ask({out_of_order, instance.index}, {.goal = done, .avoid = {mark_for(Deed::done, object.after)}});
    const bool is_loot = uses_any(instance.variant->effects, {Op::give, Op::give_treasure});
    if (!object.obtainable && (options_.has_goal || !is_loot)) return;
    const std::uint32_t premise = ask({ever_done, instance.index}, {.goal = done, .wants_moves = false});
    ask({missable, instance.index},
        {.kind = Question::Kind::stuck, .goal = done, .avoid = done, .premise = premise});
  }

  Agenda& agenda_;
  const Model& model_;
  const Options& options_;
  std::unordered_map<std::string_view, std::uint32_t> index_by_id_;
};

}  // namespace

Agenda::Agenda(const Model& model, const Options& options)
    : mechanics(mechanics_of(model.compiled.level, options.curriculum)) {
  AgendaWriter(*this, model, options).run();
}

std::vector<Mechanic> mechanics_of(const Level& level, const Curriculum& curriculum) {
  std::map<std::string, Mechanic> by_name;
  for (const Object& object : level.objects) {
    for (const std::string& name : lessons_of(object)) {
      std::vector<std::string>& teachers = by_name[name].teachers;
      if (teachers.empty() || teachers.back() != object.id) teachers.push_back(object.id);
    }
  }
  for (const Object& object : level.objects) {
    const std::string& name = mechanic_of(object);
    if (by_name.contains(name) || curriculum.taught.contains(name))
      by_name[name].objects.push_back(object.id);
  }
  std::vector<Mechanic> mechanics;
  for (auto& [name, mechanic] : by_name) {
    mechanic.name = name;
    mechanics.push_back(std::move(mechanic));
  }
  return mechanics;
}

void Curriculum::add_lessons_of(const Level& level) {
  for (const Object& object : level.objects) {
    taught.insert(lessons_of(object).begin(), lessons_of(object).end());
    used.insert(mechanic_of(object));
  }
}

void Curriculum::pass(const Proof& proof) {
  for (const Mechanic& mechanic : proof.mechanics) {
    if (mechanic.always_taught == true) {
      known.insert(mechanic.name);
      unsure.erase(mechanic.name);
    } else if (!mechanic.always_taught && !mechanic.teachers.empty() && !known.contains(mechanic.name)) {
      unsure.insert(mechanic.name);
    }
  }
}

}  // namespace waydown::proof
