#include "editor/model/play/play_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/import/open_map.hpp"
#include "core/level/campaign.hpp"
#include "core/level/validate.hpp"

namespace waydown::editor {
namespace {

bool is_same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return !a.empty() && (a == b || std::filesystem::equivalent(a, b, ignored));
}

tl::unexpected<Error> cannot_record(std::string_view why) {
  return fail({.kind = "usage", .cause = fmt::format("cannot save a replay: {}", why)});
}

}  // namespace

PlayPlan plan_for(const Project& project, const PlayRequest& request) {
  PlayPlan plan{.moves = request.moves,
                .title = request.title,
                .from_proof = !request.moves.empty() || request.by_tester};
  plan.by_tester = request.by_tester;
  plan.setup.from = request.from;
  const std::vector<ProjectLevel>& levels = project.levels();
  const std::size_t first = std::min(request.level, levels.size() - 1);
  const auto add = [&](const ProjectLevel& level) {
    plan.setup.levels.push_back(level.document->committed());
    plan.files.push_back(level.document->path());
  };
  plan.project_level = request.this_level_only ? first : 0;
  if (request.this_level_only) {
    add(levels[first]);
    return plan;
  }
  plan.setup.first_level = first;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (i > first && (levels[i].unreadable || !validation_errors(levels[i].document->committed()).empty())) {
      plan.remark =
          fmt::format("Play will stop before level {}, \"{}\", which has errors.", i + 1, levels[i].title());
      return plan;
    }
    add(levels[i]);
  }
  if (project.campaign() && first == 0) plan.campaign = project.campaign()->path;
  return plan;
}

Result<PlayPlan> plan_for_file(const Path& file) {
  if (import::is_map_file(file)) {
    return import::open_map(file, {.pictures = true}).map([&](const import::OpenMap& map) {
      PlayPlan plan{.files = std::vector(map.dungeons.size(), file)};
      for (const import::Dungeon& dungeon : map.dungeons) plan.setup.levels.push_back(dungeon.level);
      return plan;
    });
  }
  Result<LoadedLevels> loaded = load_levels(file);
  if (!loaded) return fail(loaded.error());
  PlayPlan plan{.campaign = loaded->campaign ? file : Path()};
  for (LoadedLevel& level : loaded->levels) {
    plan.setup.levels.push_back(std::move(level.level));
    plan.files.push_back(level.path);
  }
  return plan;
}

Result<PlayPlan> plan_for_replay(const Path& file, const Project& project) {
  const Result<play::ReplayFile> loaded = play::load_replay(file);
  if (!loaded) return fail(loaded.error());
  const play::Replay& replay = loaded->replay;
  Result<PlayPlan> plan = plan_for_file(resolve_path(file, replay.source));
  if (!plan) return plan;
  for (std::size_t i = 0; i < plan->files.size(); ++i) {
    for (const ProjectLevel& open : project.levels()) {
      if (open.unreadable || !is_same_file(open.document->path(), plan->files[i])) continue;
      plan->setup.levels[i] = open.document->committed();
    }
  }

  const auto found =
      std::ranges::search(project.levels(), plan->files, [&](const ProjectLevel& open, const Path& played) {
        return is_same_file(played, open.document->path());
      });
  if (!found.empty()) plan->project_level = found.begin() - project.levels().begin();
  plan->setup.teardown = replay.teardown;
  plan->moves = replay.moves;
  plan->title = to_utf8(file.filename());
  if (replay.expect != play::Expectation()) plan->expect = replay.expect;
  return plan;
}

Result<Recording> record(const PlayPlan& plan, std::string_view moves) {
  if (plan.setup.from) return cannot_record("this run began at the cursor, and a replay begins at the start");
  Recording recording{.source = plan.campaign};
  std::vector<Level> played = plan.setup.levels;
  if (plan.campaign.empty()) {
    recording.source = plan.files[plan.setup.first_level];
    played = {plan.setup.levels[plan.setup.first_level]};
  }
  if (recording.source.empty()) return cannot_record("a replay names a file, so save the level first");
  Result<PlayPlan> on_disk = plan_for_file(recording.source);
  if (!on_disk) return fail(on_disk.error());
  if (on_disk->setup.levels != played)
    return cannot_record("what was played differs from its file, so save it first");

  on_disk->setup.teardown = recording.replay.teardown = plan.setup.teardown;
  Result<play::Game> game = play::Game::start(std::move(on_disk->setup));
  if (!game) return fail(game.error());
  for (const char letter : moves) {
    if (game->over()) break;
    game->move(letter);
    recording.replay.moves += letter;
  }
  recording.replay.expect = play::expect_all(game->outcome());
  return recording;
}

Result<> save_recording(const Path& file, Recording recording) {
  if (is_same_file(file, recording.source)) return cannot_record("it would replace the file that it plays");
  recording.replay.source = relative_path(file, recording.source);
  return save_file(file, play::replay_text(recording.replay));
}

}  // namespace waydown::editor
