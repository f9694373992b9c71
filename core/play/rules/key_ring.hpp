#pragma once

namespace waydown::play {

/// The keys of one colour that the player holds.
struct KeyRing {
  int loose = 0;
  int kept = 0;

  int count() const { return loose + kept; }
  /// As rules see it: a second kept key opens nothing more.
  int count_for_rules() const { return loose + (kept > 0 ? 1 : 0); }
  void add(bool is_kept, int most) {
    if (int& held = is_kept ? kept : loose; held < most) ++held;
  }
  void spend() {
    if (kept == 0 && loose > 0) --loose;
  }
};

}  // namespace waydown::play
