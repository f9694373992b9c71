#include "core/teaching/playtest/run.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/level_file.hpp"
#include "core/level/types/type.hpp"
#include "core/play/game.hpp"
#include "core/teaching/base64.hpp"

namespace waydown::teaching {
namespace {

double read_seconds(JsonValue value) {
  constexpr double longest = 1e9;
  const double seconds = value.number();
  if (!(seconds >= 0 && seconds <= longest)) value.refuse("expected a number of seconds");
  return seconds;
}

Attempt read_attempt(JsonValue value) {
  Attempt attempt{.level = static_cast<std::size_t>(value.at("level").integer(0)),
                  .name = value.at("name").string(),
                  .fingerprint = lower_case(trim(value.at("fingerprint").string())),
                  .end = static_cast<End>(value.at("end").choice(end_names))};
  const Result<std::string> moves = play::parse_moves(value.at("moves").string());
  if (!moves) value.at("moves").refuse(moves.error().cause);
  attempt.moves = *moves;
  const auto read_place = [&](JsonValue after) {
    return static_cast<std::size_t>(after.integer(0, static_cast<int>(moves->size())));
  };
  if (const auto seconds = value.find("seconds")) attempt.seconds = read_seconds(*seconds);
  if (const auto dark = value.find("dark")) attempt.dark = dark->boolean();
  if (const auto pauses = value.find("pauses")) {
    for (const JsonValue pause : pauses->items()) {
      std::vector<JsonValue> parts;
      for (const JsonValue part : pause.items()) parts.push_back(part);
      if (parts.size() != 2) pause.refuse("expected [moves before it, seconds]");
      attempt.pauses.push_back({read_place(parts[0]), read_seconds(parts[1])});
    }
  }
  if (const auto notes = value.find("notes")) {
    for (const JsonValue note : notes->items())
      attempt.notes.push_back({read_place(note.at("after")), note.at("text").string()});
  }
  return attempt;
}

Result<Run> parse_run(std::string bytes, const std::string& name) {
  Run run{.file = name};
  const auto read = [&](JsonValue root) {
    root.check_format(run_format, run_version);
    if (const auto source = root.find("source")) run.source = source->string();
    if (const auto id = root.find("id")) run.id = id->string();
    if (const auto tester = root.find("tester")) run.tester = tester->string();
    for (const JsonValue attempt : root.at("attempts").items()) run.attempts.push_back(read_attempt(attempt));
    if (run.attempts.empty()) root.at("attempts").refuse("a run has at least one attempt");
  };
  return JsonSource::parse(std::move(bytes), name, max_run_bytes)
      .and_then([&](const JsonSource& source) { return source.read(read); })
      .map([&] { return std::move(run); });
}

/// `code` has neither its start nor its full stop.
Result<std::string> unpack_code(std::string_view code, const std::string& name) {
  std::string digits(code);
  // Mail breaks long lines, and quotes them.
  std::erase_if(digits,
                [](char byte) { return std::string_view(" \t\r\n>").find(byte) != std::string_view::npos; });
  const std::vector<unsigned char> packed = from_base64(digits);
  for (std::size_t room = std::size_t{1} << 15; !packed.empty() && room <= max_run_bytes; room *= 16) {
    std::string json(room, '\0');
    uLongf size = room;
    const int status = uncompress(reinterpret_cast<Bytef*>(json.data()), &size, packed.data(), packed.size());
    if (status == Z_OK) return json.substr(0, size);
    if (status != Z_BUF_ERROR) break;
  }
  return fail({.kind = "format", .cause = "the code is cut short or damaged", .file = name});
}

}  // namespace

void RunPile::add(const Path& path) {
  std::error_code problem;
  if (!std::filesystem::is_directory(path, problem)) {
    Result<std::string> bytes = read_file(path, max_run_bytes);
    return bytes ? add_text(std::move(*bytes), to_utf8(path)) : skipped.push_back(bytes.error());
  }
  std::set<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(path, problem)) {
    if (!entry.is_regular_file(problem)) continue;
    if (to_utf8(entry.path()).ends_with(".run.json") || looks_like_runs(entry.path()))
      files.insert(entry.path());
  }
  if (files.empty())
    skipped.push_back({.kind = "io", .cause = "the folder holds no run", .file = to_utf8(path)});
  for (const Path& file : files) add(file);
}

void RunPile::add_text(std::string bytes, const std::string& name) {
  const auto keep = [this](Result<Run> run) {
    run ? runs.push_back(std::move(*run)) : skipped.push_back(run.error());
  };
  const std::string text = decode_text(std::move(bytes));
  std::size_t start = text.find(run_code_start);
  if (trim(text).starts_with('{') || (start == std::string::npos && text.find('{') != std::string::npos))
    return keep(parse_run(text, name));
  if (start == std::string::npos)
    skipped.push_back({.kind = "format", .cause = "it holds neither a run nor a run's code", .file = name});
  std::ptrdiff_t line = 1;
  for (std::size_t counted = 0; start != std::string::npos; start = text.find(run_code_start, start)) {
    line += std::count(text.data() + std::exchange(counted, start), text.data() + start, '\n');
    const std::string place = fmt::format("{}:{}", name, line);
    start += run_code_start.size();
    const std::size_t end = text.find('.', start);
    const Result<std::string> json = unpack_code(std::string_view(text).substr(start, end - start), place);
    keep(json.and_then([&](const std::string& unpacked) { return parse_run(unpacked, place); }));
    // A whole code may end in the letters that start one. After a cut code, that full stop is the next
    // code's.
    if (json) start = end;
  }
}

bool looks_like_runs(const Path& file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  std::string start(std::size_t{1} << 16, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  const std::string text = decode_text(std::move(start));
  const std::string_view first = trim(text).substr(0, 1);
  if (first == "<") return false;  // A published page has both in its script.
  if (contains_any_case(text, fmt::format("\"{}\"", run_format))) return true;
  return first != "{" && text.find(run_code_start) != std::string::npos;
}

std::string fingerprint_of(const Level& level) {
  Level played{.width = level.width,
               .height = level.height,
               .health = level.health,
               .rooms = level.rooms,
               .hallways = level.hallways,
               .tiles = level.tiles};
  std::set<std::string_view> definitions;
  for (const Object& object : level.objects) {
    Object plain{.id = object.id,
                 .type = object.type,
                 .place = object.place,
                 .ring = object.ring,
                 .hidden = object.hidden,
                 .publishes = object.publishes,
                 .on = object.on,
                 .name = object.name,
                 .fields = object.fields};
    plain.set("teaches", std::vector<std::string>());
    played.objects.push_back(std::move(plain));
    if (!object.type->builtin) definitions.insert(object.type->definition);
  }
  std::string text = level_text(played);
  for (const std::string_view definition : definitions) text += definition;
  return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

}  // namespace waydown::teaching
