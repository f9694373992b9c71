#include "core/base/encoding.hpp"

#include <gtest/gtest.h>

namespace waydown {
namespace {

template <class Text>
std::string encoded_units(Text units, bool big_endian) {
  constexpr std::size_t width = sizeof(units[0]);
  std::string bytes;
  for (const char32_t unit : units) {
    for (std::size_t i = 0; i < width; ++i)
      bytes += static_cast<char>(unit >> 8 * (big_endian ? width - 1 - i : i));
  }
  return bytes;
}

TEST(Encoding, EveryEncodingGivesTheSameTextInBlocksOfAnySize) {
  const std::string text = "{é鍵🗝}";
  std::vector<std::string> files = {text, "\xEF\xBB\xBF" + text};
  for (const bool big : {false, true}) {
    for (const std::size_t skip : {0, 1}) {
      files.push_back(encoded_units(std::u16string_view(u"\uFEFF{é鍵🗝}").substr(skip), big));
      files.push_back(encoded_units(std::u32string_view(U"\uFEFF{é鍵🗝}").substr(skip), big));
    }
  }
  for (const std::string& file : files) {
    EXPECT_EQ(decode_text(file), text);
    for (std::size_t block = 1; block < 6; ++block) {
      TextDecoder decoder;
      std::string decoded;
      for (std::size_t at = 0; at < file.size(); at += block)
        decoded += decoder.decode(file.substr(at, block));
      EXPECT_EQ(decoded += decoder.finish(), text);
    }
  }
}

TEST(Encoding, ShortAndBrokenFiles) {
  EXPECT_EQ(decode_text(""), "");
  EXPECT_EQ(decode_text("1"), "1");
  EXPECT_EQ(decode_text("\xEF\xBB\xBF"), "");
  EXPECT_EQ(decode_text(encoded_units(std::u16string{0xFEFF, u'a', 0xDC00, u'b'}, false)),
            "a\xFF"
            "b");
  EXPECT_EQ(decode_text(encoded_units(std::u16string(u"ab"), false) + "c"), "ab\xFF");
}

}  // namespace
}  // namespace waydown
