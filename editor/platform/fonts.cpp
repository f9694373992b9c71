#include "editor/platform/fonts.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "editor/platform/desktop/desktop.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/stand_ins.hpp"

namespace waydown::ui {
namespace {

struct Face {
  float size;
  std::array<const char*, 3> files;  // the first that is installed
};

constexpr std::array<const char*, 3> regular_files = {"Inter-Regular.otf", "Inter-Regular.ttf",
                                                      "DejaVuSans.ttf"};
constexpr std::array<const char*, 3> bold_files = {"Inter-SemiBold.otf", "Inter-SemiBold.ttf",
                                                   "DejaVuSans-Bold.ttf"};
constexpr std::array<Face, 5> faces = {{
    {16, regular_files},
    {16, bold_files},
    {14, regular_files},
    {20, bold_files},
    {14, {"DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "NotoSansMono-Regular.ttf"}},
}};
constexpr const char* icon_file = "forkawesome-webfont.ttf";
constexpr std::array<const char*, 2> fallback_files = {"DejaVuSans.ttf", "DroidSansFallbackFull.ttf"};

constexpr std::array<ImWchar, 3> icon_range = {0xF000, 0xF2FF, 0};
constexpr std::array<ImWchar, 3> private_range = {first_stand_in, 0xF8FF, 0};

struct LoadedFonts {
  float scale = 1;
  std::array<ImFont*, faces.size()> fonts{};
  // Baking every CJK glyph would take seconds and hundreds of megabytes, so only those met are baked.
  std::set<char32_t> met;
  bool stale = true;
  std::vector<ImWchar> ranges;
  std::map<std::string, std::string, std::less<>> files;  // ImGui points into these
};
LoadedFonts loaded_fonts;

// The font's bytes; empty when it is not installed.
std::string& font_file(const char* name) {
  const auto [entry, is_new] = loaded_fonts.files.try_emplace(name);
  if (is_new) entry->second = read_font(name);
  return entry->second;
}

ImFont* add_font(const char* name, float size, const ImWchar* ranges, ImFontConfig config) {
  std::string& bytes = font_file(name);
  if (bytes.empty()) return nullptr;
  config.FontDataOwnedByAtlas = false;
  if (ranges != icon_range.data()) versions::exclude_glyphs(config, private_range.data());
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size,
                                                    &config, ranges);
}

ImFont* load_face(const Face& face) {
  const float size = px(face.size);
  ImFontConfig config;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin otherwise
  ImFont* font = nullptr;
  for (const char* name : face.files) {
    if (font == nullptr) font = add_font(name, size, loaded_fonts.ranges.data(), config);
  }
  if (font == nullptr) {
    ImFontConfig plain;
    plain.SizePixels = size;
    font = ImGui::GetIO().Fonts->AddFontDefault(&plain);
  }
  config.MergeMode = true;
  if (!loaded_fonts.met.empty() || versions::fonts_are_dynamic()) {
    for (const char* name : fallback_files) add_font(name, size, loaded_fonts.ranges.data(), config);
  }
  config.OversampleH = 1;
  config.PixelSnapH = true;
  add_font(icon_file, std::round(size * 0.875F), icon_range.data(), config);
  return font;
}

bool always_baked(char32_t c) {
  return c <= 0xFF || c == 0x2026 || c >= 0xFFFD || (c >= 0xE000 && c <= 0xF8FF);
}

}  // namespace

float px(float size) { return std::round(size * loaded_fonts.scale); }

std::vector<std::string_view> text_fonts() {
  std::vector<std::string_view> fonts;
  const auto add = [&](const char* name) {
    if (const std::string& bytes = font_file(name); !bytes.empty()) fonts.emplace_back(bytes);
  };
  for (const char* name : regular_files) add(name);
  for (const char* name : fallback_files) add(name);
  return fonts;
}

ImFont* imgui_font(Font font) { return loaded_fonts.fonts[static_cast<std::size_t>(font)]; }
float font_size(Font font) { return px(faces[static_cast<std::size_t>(font)].size); }

FontScope::FontScope(Font font) { versions::push_font(imgui_font(font), font_size(font)); }
FontScope::~FontScope() { ImGui::PopFont(); }

void need_glyphs(std::string_view text) {
  while (!text.empty()) {
    if (static_cast<unsigned char>(text.front()) < 0x80) {
      text.remove_prefix(1);
      continue;
    }
    const char32_t c = take_character(text);
    if (always_baked(c) || !loaded_fonts.met.insert(c).second) continue;
    // An alphabet comes whole, so that typing in it rebuilds the atlas once, not at each new letter.
    const bool alphabet = c < 0x2200 || (c >= 0x3000 && c < 0x3100);
    for (char32_t other = c & ~0x7FU; alphabet && other <= (c | 0x7FU); ++other)
      loaded_fonts.met.insert(other);
    loaded_fonts.stale = true;
    request_frame();
  }
}

bool update_fonts(float scale) {
  const bool changed = std::exchange(loaded_fonts.stale, false) || scale != loaded_fonts.scale;
  loaded_fonts.scale = scale;
  if (!changed || (versions::fonts_are_dynamic() && imgui_font(Font::body) != nullptr)) return false;
  loaded_fonts.ranges = {0x20, 0xFF, 0x2026, 0x2026, 0xFFFD, 0xFFFD};
  for (const char32_t c : loaded_fonts.met) {
    loaded_fonts.ranges.insert(loaded_fonts.ranges.end(), 2, static_cast<ImWchar>(c));
  }
  loaded_fonts.ranges.push_back(0);
  if (imgui_font(Font::body) != nullptr) ImGui::GetIO().Fonts->Clear();
  for (std::size_t i = 0; i < faces.size(); ++i) loaded_fonts.fonts[i] = load_face(faces[i]);
  return true;
}

void forget_fonts() { loaded_fonts = {}; }

}  // namespace waydown::ui
