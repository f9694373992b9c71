#include "core/trace/finding_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/trace/site.hpp"

namespace waydown::trace {
namespace {

/// Puts one finding into words, with its first member as the example.
class Wording {
 public:
  Wording(const Trace& trace, Finding& finding, Cursor at)
      : trace_(trace), finding_(finding), at_(at), example_(trace.subs[finding.members.front()]) {}

  void ghost(const Verdict& verdict) {
    const bool destroyed =
        example_.owner != none && trace_.objects[example_.owner].destroyed <= example_.haunted;
    const std::string moment = destroyed ? "it was destroyed" : trace_.scope_label(due_scope()) + " closed";
    finding_.message = fmt::format("{} kept listening to {} after {}{}.", who(), topic(), moment, others());
    finding_.reason = ghost_reason(verdict);
    if (finding_.deliveries > 0) {
      finding_.harm = fmt::format("Called {} since.",
                                  finding_.deliveries == 1 ? "once" : count_of(finding_.deliveries, "time"));
    } else {
      finding_.harm = trace_.run_of(example_.began).sees_calls
                          ? "Not called since, but it keeps its handler alive."
                          : "It keeps its handler alive. This probe does not see whether it is called.";
    }
    if (destroyed) {
      finding_.fix = "Unsubscribe when the object is destroyed, or subscribe in a scope that ends with it.";
    } else {
      finding_.fix =
          fmt::format("Unsubscribe when {} closes, or {}.", scope_name(),
                      verdict.orphans > 0 ? "subscribe in a scope that ends with it"
                                          : "when its owner goes, if that is meant to last longer");
    }
    if (!finding_.confirmed) {
      finding_.fix += " If it is meant to stay, accept this finding.";
    } else if (verdict.orphans == 0 && !owner_came_back()) {
      finding_.fix += " If each copy serves a room that the game keeps, accept this finding.";
    }
    warn_of_living_owner(verdict);
    blame_failed_removal();
  }

  void duplicate() {
    finding_.message = fmt::format("{} subscribed to {} again while the same handler was still listening{}.",
                                   who(), topic(), others());
    finding_.reason =
        finding_.confirmed ? "One event has reached both copies." : "No event has reached both copies yet.";
    finding_.harm = fmt::format("{} so far.", count_of(finding_.deliveries, "doubled call"));
    finding_.fix =
        "Subscribe in code that runs once, or remove the old subscription before adding the new one.";
  }

  void cut_off() {
    const bool swept = example_.why == Why::bulk;
    const std::string how =
        swept ? fmt::format("{} removed all listeners{}", trace_.scope_label(example_.ended_by), at_removal())
              : "its bus was destroyed or replaced";
    stopped_hearing(how);
    finding_.reason =
        finding_.confirmed
            ? "It was not due to end, the topic was published again, and nothing had taken its place."
            : "The topic was published again, but the trace does not show that this listener was "
              "meant to last, or that the new bus stands for the old.";
    finding_.fix =
        swept ? fmt::format("Replace the remove-all{} with a removal of that scope's own listeners.",
                            at_removal())
              : "Keep one bus and end only the level's subscriptions, or subscribe again on the new bus.";
  }

  void neighbour() {
    stopped_hearing(fmt::format("other code removed every listener of that topic{}", at_removal()));
    finding_.reason =
        "The topic was published again, but the removal came from its own level and may be meant.";
    finding_.fix =
        fmt::format("Give the removal{} the one handler that it is meant to remove.", at_removal());
  }

  void not_put_back() {
    const std::string level = trace_.scope_label(example_.ended_by);
    stopped_hearing(fmt::format("it was removed{} at the end of {}", at_removal(), level));
    finding_.reason =
        "It was added once, before that level began, and the level's next run went without it. It may "
        "be meant for the first run only.";
    finding_.fix =
        "Subscribe each time that the level starts, or remove it only when the level is destroyed for good.";
  }

  void collected() {
    stopped_hearing("it was collected as garbage, before its first call");
    finding_.reason =
        "The bus holds it weakly, and nothing else held it. The trace cannot tell whether that is meant.";
    finding_.fix = "Keep the object or function in a variable for as long as it should listen.";
  }

  void too_late() {
    finding_.message = fmt::format("{} subscribed to {} after its only event, in {}.", who(), topic(),
                                   count_of(finding_.subscriptions, "run of its level", "runs of its level"));
    finding_.reason = "It was never called, but a longer game may publish the topic again.";
    finding_.fix =
        "Subscribe before the event is published, or to a later event, or read the state directly.";
  }

  void refused() {
    finding_.message = fmt::format("{} asked to hear {}, and the bus refused{}.", who(), topic(), others());
    finding_.reason = "Its scope or its owner had already ended, so it hears nothing. That may be meant.";
    finding_.fix = "Subscribe with the scope and the owner of the level that is running.";
  }

  void pile_in_level() {
    finding_.message = fmt::format("{} was added to {} again and again: {} so far.", listener(), topic(),
                                   count_of(finding_.subscriptions, "copy", "copies"));
    finding_.reason =
        "Ten or more were alive together, added at different times, and none was ever removed on its "
        "own. Each may yet have a job of its own.";
    finding_.fix =
        "Subscribe in code that runs once, use a listener that ends at its first call, or remove the "
        "last one before adding the next.";
  }

  void pile_over_levels() {
    finding_.message = fmt::format("{} was added to {} in level after level, with no scope: {} so far.",
                                   listener(), topic(), count_of(finding_.subscriptions, "copy", "copies"));
    finding_.reason =
        "Their number grows and none was ever removed, but nothing says when they ought to end.";
    finding_.fix = "Subscribe in the level's scope, or unsubscribe when the level ends.";
  }

 private:
  static std::string at_site(const std::string& site) { return site.empty() ? "" : " at " + site; }

  std::string at_removal() {
    finding_.removal_site = site_for_people(trace_, example_, example_.end_site);
    return at_site(finding_.removal_site);
  }

  void stopped_hearing(std::string_view when) {
    finding_.message = fmt::format("{} stopped hearing {} when {}{}.", who(), topic(), when, others());
    finding_.harm = fmt::format("The first event that it missed is on line {} of the trace.",
                                trace_.line_of(finding_.first_harm));
  }

  std::string ghost_reason(const Verdict& verdict) const {
    if (verdict.orphans > 0)
      return "The object that subscribed is gone: it was destroyed, or its scope has closed.";
    if (finding_.confirmed)
      return "Copies that different scopes left behind were alive together on one bus: they pile up.";
    if (example_.guessed)
      return "Its scope is only the probe's guess, so it may belong to one that is still open.";
    if (example_.scope != none && trace_.scopes[example_.scope].closed >= at_) {
      return "It has not been called since, and its level's clean-up may still remove it.";
    }
    return "No copies are known to pile up on one bus, and no owner is known to be gone. Code that "
           "subscribes only "
           "once, on purpose, looks the same.";
  }

  bool owner_came_back() const {
    return example_.owner != none && trace_.objects[example_.owner].reused < at_;
  }

  void warn_of_living_owner(const Verdict& verdict) {
    if (verdict.orphans > 0 || finding_.library) return;
    const bool reused = owner_came_back();
    const bool restarted = example_.scope != none && trace_.scopes[example_.scope].kept &&
                           trace_.scopes[example_.scope].reopened < at_;
    if (reused && finding_.confirmed) {
      finding_.warning =
          "Its owner is still in use, so the old copies act on the running level. Remove only this "
          "handler: a remove-all would take the owner's other listeners too.";
    } else if (!finding_.confirmed && (reused || restarted)) {
      finding_.warning = fmt::format(
          "{} Remove the listener only if it is added again each time, or the next run will not hear {}.",
          reused ? "Its owner is still in use." : "The game keeps this level and has started it again.",
          topic());
    }
  }

  std::string listener() const {
    return example_.owner == none ? "A listener" : "A listener of " + trace_.object_label(example_.owner);
  }

  std::string topic() const { return fmt::format("\"{}\"", trace_.text[example_.topic]); }

  std::string who() const {
    if (example_.owner == none) {
      return example_.handler == Text::empty
                 ? "A listener"
                 : fmt::format("The handler \"{}\"", trace_.text[example_.handler]);
    }
    std::string label = trace_.object_label(example_.owner);
    if (lower_case(label) == lower_case(finding_.owner_class)) return "The " + finding_.owner_class;
    if (label.starts_with(finding_.owner_class)) return label;
    return fmt::format("The {} \"{}\"", finding_.owner_class, label);
  }

  std::string others() const {
    if (finding_.subscriptions == 1) return {};
    return fmt::format(", and so did {} more like it", with_commas(finding_.subscriptions - 1));
  }

  Index due_scope() const {
    const bool own = example_.scope != none && trace_.scopes[example_.scope].closed <= example_.haunted;
    return own ? example_.scope : trace_.objects[example_.owner].scope;
  }

  std::string scope_name() const {
    const Text name = trace_.scopes[due_scope()].name;
    return name == Text::empty ? "its scope" : std::string(trace_.text[name]);
  }

  void blame_failed_removal() {
    for (const Index member : finding_.members) {
      const Subscription& sub = trace_.subs[member];
      const Miss* miss = trace_.failed_removal(sub, std::min(at_, trace_.run_of(sub.began).judged));
      if (miss == nullptr) continue;
      finding_.removal_site = site_for_people(trace_, sub, miss->site);
      finding_.message += fmt::format(" The likely cause is a removal{} that matched nothing.",
                                      at_site(finding_.removal_site));
      finding_.fix = fmt::format(
          "Give the removal{} the very function that subscribed. A fresh bind or lambda is another function, "
          "so keep the first in a variable.",
          at_site(finding_.removal_site));
      return;
    }
  }

  const Trace& trace_;
  Finding& finding_;
  Cursor at_;
  const Subscription& example_;
};

}  // namespace

std::string site_for_people(const Trace& trace, const Subscription& sub, Text site) {
  // A trace without these fields has sites as its author wants to see them, and scripts may compare them.
  const bool whole_places = trace.run_of(sub.began).engine != Text::empty || sub.call.frames != Text::empty ||
                            sub.call.built != Text::empty || sub.call.moved.has_value();
  return whole_places ? plain_site(trace.text[site]) : std::string(trace.text[site]);
}

void put_into_words(const Trace& trace, Finding& finding, Cursor at) {
  const Group& group = trace.groups[finding.group];
  Wording wording(trace, finding, at);
  switch (group.rule) {
    case Rule::ghost: wording.ghost(verdict_at(group, at)); break;
    case Rule::duplicate: wording.duplicate(); break;
    case Rule::cut_off: wording.cut_off(); break;
    case Rule::neighbour: wording.neighbour(); break;
    case Rule::not_put_back: wording.not_put_back(); break;
    case Rule::collected: wording.collected(); break;
    case Rule::too_late: wording.too_late(); break;
    case Rule::refused: wording.refused(); break;
    case Rule::pile_in_level: wording.pile_in_level(); break;
    case Rule::pile_over_levels: wording.pile_over_levels(); break;
  }
  if (finding.library && group.rule != Rule::cut_off) {
    finding.fix = fmt::format(
        "This is the engine's leak{}. Look for a fix in a newer version, accept it, or pass "
        "--ignore-library.",
        finding.through.empty() ? "" : ", which the game's line above led to");
  }
}

}  // namespace waydown::trace
