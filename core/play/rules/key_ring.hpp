#pragma once

namespace waydown::play {

/// The keys of one colour that the player holds.
struct KeyRing {
  int loose = 0;
  int kept = 0;

  int count() const { return loose + kept; }
  void add(bool is_kept) { ++(is_kept ? kept : loose); }
  void spend() {
    if (kept == 0 && loose > 0) --loose;
  }
};

}  // namespace waydown::play
