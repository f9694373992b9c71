#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/level/types/effects.hpp"
#include "core/level/types/type.hpp"

// A type's rules with one object's fields filled in. What can never run is gone, and a variable that nothing
// changes is a constant, so the effects that remain are this object's own.
namespace waydown {

struct Program {
  Term body;
  Effects effects;

  /// False for a test that never holds, and for rules that do nothing.
  explicit operator bool() const { return !body.is_nothing(); }
};

struct VariableSlot {
  int first = 0;
  int most = 0;
  int offset = -1;  ///< among those of the object that can change

  bool changes() const { return offset >= 0; }
};

struct Variant {
  std::array<Program, hook_names.size()> hooks;
  std::vector<Program> actions;         ///< as in the type; empty for one that no wire asks for
  std::vector<VariableSlot> variables;  ///< as in the type
  std::vector<std::string> routes;      ///< by field
  Effects effects;                      ///< of them all
  int variable_count = 0;               ///< of those that can change
  int history_field = -1;               ///< what `remember` names
  bool touchable = true;
  bool heavy = false;
  bool greets = false;
  /// Its rules say when it is `done`. Otherwise that is when it fires.
  bool says_done = false;

  const Program& on(Hook hook) const { return hooks[static_cast<std::size_t>(hook)]; }
  /// It is weighed like a plate.
  bool is_sensor() const { return static_cast<bool>(on(Hook::pressed_when)); }
};

/// Makes variants, and shares one among all the objects that differ only in names and text. The types must
/// outlive it.
class Variants {
 public:
  /// As the object is placed and wired. `swallowable`: another object may make it vanish.
  const Variant& of(const Object& object, bool swallowable = false);
  /// As it would be with a place, and with a wire to each of its actions.
  const Variant& with_any_wiring(const Object& object);

 private:
  struct Use {
    std::uint32_t actions = 0;
    bool placed = false;
    bool swallowable = false;
  };
  Variant* find(const Object& object, Use use, bool& is_new);

  std::unordered_map<std::string, std::unique_ptr<Variant>> made_;
  std::string key_;
};

}  // namespace waydown
