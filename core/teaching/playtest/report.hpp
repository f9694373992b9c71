#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/teaching/playtest/playtests.hpp"

namespace waydown::teaching {

enum class Figures { levels, attempts, moments, tiles };
inline constexpr std::array<std::string_view, 4> figures_names = {"levels", "attempts", "moments", "tiles"};

/// A cell of a table: text, or else a number or flag as JSON has it, which is empty when it is not known.
struct Datum {
  std::string value;
  bool is_text = false;
};

/// The figures, once for both JSON and CSV. The first column is the level's index.
struct FigureTable {
  std::vector<std::string_view> columns;
  std::vector<std::vector<Datum>> rows;
};
FigureTable table_of(const Playtests& playtests, Figures which);

/// What `waydown playtests` prints.
std::string playtests_json(const Playtests& playtests);
std::string playtests_text(const Playtests& playtests);

/// Such as "3 of 4 runs won it, in 5 attempts" and "31 moves to win (median), against 24 at the shortest".
std::string wins_text(const LevelFigures& figures);
std::string moves_text(const LevelFigures& figures);

}  // namespace waydown::teaching
