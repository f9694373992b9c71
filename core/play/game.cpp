#include "core/play/game.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/level/validate.hpp"
#include "core/play/run/runner.hpp"

namespace waydown::play {

Result<std::string> parse_moves(std::string_view typed) {
  std::string letters;
  for (std::string_view rest = typed; !rest.empty();) {
    const char32_t character = take_character(rest);
    const char32_t upper = character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
    const char letter = upper < 0x80 ? static_cast<char>(upper) : '?';
    if (move_letters.find(letter) != std::string_view::npos) {
      letters += letter;
    } else if (std::string_view(" ,\t\r\n").find(letter) == std::string_view::npos) {
      std::string shown;
      append_character(shown, character);
      return fail({.kind = "usage",
                   .cause = fmt::format("move {} is '{}'; moves are U, D, L, R, W, H and Q",
                                        letters.size() + 1, shown)});
    }
  }
  return letters;
}

std::optional<Error> why_unplayable(const Level& level) {
  const std::vector<Problem> errors = validation_errors(level);
  if (errors.empty()) return std::nullopt;
  std::string cause = errors.front().message;
  if (errors.size() > 1) cause += fmt::format(" (and {})", count_of(errors.size() - 1, "more error"));
  return Error{.kind = "invalid-level", .cause = std::move(cause)};
}

Result<Game> Game::start(Setup setup) {
  if (setup.first_level >= setup.levels.size()) return fail({.kind = "usage", .cause = "no level to play"});
  if (setup.from && !setup.levels[setup.first_level].bounds().contains(*setup.from)) {
    return fail({.kind = "usage", .cause = "the tile to play from is outside the level"});
  }
  for (std::size_t index = setup.first_level; index < setup.levels.size(); ++index) {
    std::optional<Error> error = why_unplayable(setup.levels[index]);
    if (!error) continue;
    if (setup.levels.size() > 1) error->cause = fmt::format("level {}: {}", index + 1, error->cause);
    return fail(*error);
  }
  return Game(std::make_unique<Runner>(std::move(setup)));
}

Game::Game(std::unique_ptr<Runner> runner) : runner_(std::move(runner)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::move(char letter) {
  if (move_letters.find(letter) != std::string_view::npos) runner_->move(letter);
}

void Game::play(std::string_view letters) {
  for (const char letter : letters) move(letter);
}

const std::optional<Error>& Game::error() const { return runner_->error(); }
const Outcome& Game::outcome() const { return runner_->outcome(); }
const Scene& Game::scene() const { return runner_->scene(); }
const Setup& Game::setup() const { return runner_->setup(); }
std::size_t Game::subscription_count() const { return runner_->subscription_count(); }
VariableValues Game::values_of(std::size_t object) const { return runner_->values_of(object); }
Snapshot Game::save() const { return runner_->save(); }
void Game::restore(const Snapshot& snapshot) { runner_->restore(snapshot); }

}  // namespace waydown::play
