#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"

// What a tester did on a published page. page/recording.js writes it, and docs/teaching.md gives the format.
namespace waydown::teaching {

inline constexpr std::string_view run_format = "waydown-run";
inline constexpr int run_version = 1;
/// A code is this, a run's JSON packed by zlib and base64, and a full stop.
inline constexpr std::string_view run_code_start = "WD1.";
inline constexpr std::size_t max_run_bytes = std::size_t{8} << 20;

enum class End { won, died, restarted, unfinished };
inline constexpr std::array<std::string_view, 4> end_names = {"won", "died", "restarted", "unfinished"};
constexpr std::string_view name_of(End end) { return end_names[static_cast<std::size_t>(end)]; }

/// `after` counts the letters of the attempt that came before.
struct Pause {
  std::size_t after = 0;
  double seconds = 0;
};
struct Note {
  std::size_t after = 0;
  std::string text;
};

/// One level, from its start.
struct Attempt {
  std::size_t level = 0;  ///< its place when it was published
  std::string name;
  std::string fingerprint;
  std::string moves;
  End end = End::unfinished;
  double seconds = 0;
  bool dark = false;
  std::vector<Pause> pauses;
  std::vector<Note> notes;
};

struct Run {
  std::string file;    ///< where it was read, with the line of a code
  std::string source;  ///< the file name of what was published
  std::string id;      ///< the same in every save of one run
  std::string tester;
  std::vector<Attempt> attempts;

  /// The tester's name, else the run's id, else its file.
  const std::string& label() const { return !tester.empty() ? tester : !id.empty() ? id : file; }
};

/// Runs as they were read, and what could not be.
struct RunPile {
  std::vector<Run> runs;
  std::vector<Error> skipped;

  /// A run's file, a text with codes in it, or a folder with such files.
  void add(const Path& path);
  /// What such a file holds. `name` stands for it in messages.
  void add_text(std::string bytes, const std::string& name);
};

/// Whether it begins like a run's file, or has a code near its start.
bool looks_like_runs(const Path& file);

/// Changes with all that a player could tell apart but pictures, and stays the same in later releases.
std::string fingerprint_of(const Level& level);

}  // namespace waydown::teaching
