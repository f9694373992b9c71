#include "core/base/encoding.hpp"

#include <rapidjson/encodedstream.h>

#include "core/base/text.hpp"

namespace waydown {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

rapidjson::UTFType encoding_of(std::string_view start) {
  rapidjson::MemoryStream bytes(start.data(), start.size());
  return rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType();
}

/// A RapidJSON byte stream over the middle of a file. It counts on past its end, to show a cut character.
struct FileBlock {
  using Ch = char;
  // NOLINTBEGIN(readability-identifier-naming)
  char Take() { return taken++ < bytes.size() ? bytes[taken - 1] : '\0'; }
  static const char* Peek4() { return nullptr; }
  // NOLINTEND(readability-identifier-naming)

  std::string_view bytes;
  std::size_t taken = 0;
};

/// Appends the whole characters of `bytes` to `text`, and returns how many bytes they took.
std::size_t transcode(std::string_view bytes, rapidjson::UTFType encoding, std::string& text) {
  FileBlock block{bytes};
  rapidjson::AutoUTFInputStream<unsigned, FileBlock> units(block, encoding);
  const std::size_t read_ahead = block.taken;
  for (std::size_t used = 0;; used = block.taken - read_ahead) {
    unsigned character = 0;
    const bool valid = rapidjson::AutoUTF<unsigned>::Decode(units, &character);
    if (block.taken - read_ahead > bytes.size()) return used;
    valid ? append_character(text, character) : text.push_back('\xFF');
  }
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (const rapidjson::UTFType encoding = encoding_of(bytes); encoding != rapidjson::kUTF8) {
    std::string text;
    if (transcode(bytes, encoding, text) < bytes.size()) text += '\xFF';
    bytes = std::move(text);
  }
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  return bytes;
}

std::string_view TextDecoder::decode(std::string_view bytes) {
  if (encoding_ == rapidjson::kUTF8) return bytes;
  pending_ += bytes;
  constexpr std::size_t telling_bytes = 4;
  return encoding_ || pending_.size() >= telling_bytes ? convert_pending() : std::string_view();
}

std::string_view TextDecoder::finish() {
  convert_pending();
  if (!pending_.empty()) text_ += '\xFF';
  pending_.clear();
  return text_;
}

std::string_view TextDecoder::convert_pending() {
  const bool at_start = !encoding_;
  if (at_start) encoding_ = encoding_of(pending_);
  text_.clear();
  if (encoding_ == rapidjson::kUTF8) {
    text_.swap(pending_);
  } else {
    pending_.erase(0, transcode(pending_, static_cast<rapidjson::UTFType>(*encoding_), text_));
  }
  if (at_start && text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
  return text_;
}

}  // namespace waydown
