#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/import/mapping.hpp"

namespace waydown::ui {

struct Correction {
  std::size_t guess = 0;
  std::string meaning;
};

/// Fills the window with what each name was taken to mean, in a tab for each kind of name.
std::optional<Correction> draw_guess_list(const std::vector<import::Guess>& guesses, const TypeSet& types,
                                          int& tab);

}  // namespace waydown::ui
