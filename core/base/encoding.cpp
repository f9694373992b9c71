#include "core/base/encoding.hpp"

#include "core/base/text.hpp"

namespace waydown {

std::string_view TextDecoder::decode(std::string_view bytes) {
  if (unit_bytes_ == 1) return bytes;
  pending_ += bytes;
  // Only a mark or a zero byte can make the first bytes anything but UTF-8.
  const auto plain = [&](std::size_t i) { return pending_[i] > 0 && pending_[i] < 0x7F; };
  if (unit_bytes_ == 0) {
    if (pending_.size() < 4 && !(pending_.size() >= 2 && plain(0) && plain(1))) return {};
    detect();
  }
  convert();
  return text_;
}

std::string_view TextDecoder::finish() {
  if (unit_bytes_ == 0) detect();
  convert();
  if (!pending_.empty()) text_ += '\xFF';
  pending_.clear();
  return text_;
}

void TextDecoder::detect() {
  using namespace std::string_view_literals;
  const auto zero = [&](std::size_t i) { return i < pending_.size() && pending_[i] == '\0'; };
  big_endian_ = zero(0) || pending_.starts_with("\xFE\xFF");
  if (pending_.starts_with("\xFF\xFE\0\0"sv) || (zero(1) && (zero(0) || (zero(2) && zero(3))))) {
    unit_bytes_ = 4;
  } else {
    unit_bytes_ = big_endian_ || zero(1) || pending_.starts_with("\xFF\xFE") ? 2 : 1;
  }
  if (pending_.starts_with("\xEF\xBB\xBF")) {
    pending_.erase(0, 3);
  } else if (pending_.size() >= unit_bytes_ && unit_at(0) == 0xFEFF) {
    pending_.erase(0, unit_bytes_);
  }
}

char32_t TextDecoder::unit_at(std::size_t offset) const {
  char32_t unit = 0;
  for (std::size_t i = 0; i < unit_bytes_; ++i) {
    unit = unit << 8 | static_cast<unsigned char>(pending_[offset + (big_endian_ ? i : unit_bytes_ - 1 - i)]);
  }
  return unit;
}

void TextDecoder::convert() {
  text_.clear();
  if (unit_bytes_ == 1) return text_.swap(pending_);
  std::size_t used = 0;
  for (; used + unit_bytes_ <= pending_.size(); used += unit_bytes_) {
    char32_t character = unit_at(used);
    if (unit_bytes_ == 2 && is_high_surrogate(character)) {
      if (used + 4 > pending_.size()) break;
      if (const char32_t low = unit_at(used + 2); is_low_surrogate(low)) {
        character = join_surrogates(character, low);
        used += 2;
      }
    }
    if (is_high_surrogate(character) || is_low_surrogate(character) || character > 0x10FFFF) {
      text_ += '\xFF';
    } else {
      append_character(text_, character);
    }
  }
  pending_.erase(0, used);
}

std::string decode_text(std::string bytes) {
  if (bytes.size() >= 2 && bytes[0] > 0 && bytes[0] < 0x7F && bytes[1] != '\0') return bytes;
  TextDecoder decoder;
  std::string text;
  constexpr std::size_t block = 1 << 16;
  for (std::size_t at = 0; at < bytes.size(); at += block) {
    text += decoder.decode(std::string_view(bytes).substr(at, block));
  }
  return text += decoder.finish();
}

}  // namespace waydown
