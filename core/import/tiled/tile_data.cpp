#include "core/import/tiled/tile_data.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace waydown::import {
namespace {

using TakeBytes = std::function<void(std::string_view)>;

std::string from_base64(const TiledNode& data, std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  int count = 0;
  for (const char c : text) {
    if (c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
    const std::size_t digit = digits.find(c);
    if (digit == std::string_view::npos) data.refuse("the tile data is not base64");
    bits = bits << 6 | static_cast<unsigned>(digit);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

/// Both zlib and gzip.
bool inflate_tiles(std::string& packed, const TakeBytes& take) {
  z_stream stream{};
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) return false;
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::array<char, 16384> block;
  int status = Z_OK;
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    take({block.data(), block.size() - stream.avail_out});
  }
  return status == Z_STREAM_END;
}

bool unzstd_tiles(std::string_view packed, const TakeBytes& take) {
  const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                          ZSTD_freeDStream);
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  std::array<char, 16384> block;
  for (;;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t left = ZSTD_decompressStream(stream.get(), &output, &input);
    if (ZSTD_isError(left) != 0) return false;
    take({block.data(), output.pos});
    if (input.pos == input.size && (left == 0 || output.pos < output.size)) return left == 0;
  }
}

void read_base64_ids(const TiledNode& data, std::string_view text, const std::string& compression,
                     const std::function<void(std::uint32_t)>& take) {
  std::uint32_t id = 0;
  int filled = 0;
  const TakeBytes take_bytes = [&](std::string_view bytes) {
    for (const char byte : bytes) {
      id = id >> 8 | static_cast<std::uint32_t>(static_cast<unsigned char>(byte)) << 24;
      if (++filled % 4 == 0) take(id);
    }
  };
  std::string bytes = from_base64(data, text);
  bool whole = true;
  if (compression.empty()) {
    take_bytes(bytes);
  } else if (compression == "zlib" || compression == "gzip") {
    whole = inflate_tiles(bytes, take_bytes);
  } else if (compression == "zstd") {
    whole = unzstd_tiles(bytes, take_bytes);
  } else {
    data.refuse(fmt::format("unknown compression '{}'; Waydown reads gzip, zlib and zstd", compression));
  }
  if (!whole || filled % 4 != 0) data.refuse("the tile data is damaged or cut short");
}

}  // namespace

std::uint32_t to_tile_id(const TiledNode& where, std::optional<double> number) {
  if (!number || *number < 0 || *number > UINT32_MAX || *number != std::floor(*number)) {
    where.refuse("a tile id is not a whole number of 32 bits");
  }
  return static_cast<std::uint32_t>(*number);
}

void read_tile_ids(const TiledNode& data, const TiledNode& format, std::size_t count,
                   const std::function<void(std::uint32_t)>& take) {
  std::size_t taken = 0;
  const auto add = [&](std::uint32_t id) {
    if (taken++ == count)
      data.refuse("the tile data is longer than its size allows: " + count_of(count, "tile"), "limit");
    take(id);
  };
  const std::string encoding = format.text("encoding").value_or("");
  const std::string compression = format.text("compression").value_or("");
  if (data.json()) {
    const JsonValue ids = data.json()->at("data");
    if (ids.is_string()) {
      read_base64_ids(data, ids.string(), compression, add);
    } else {
      for (const JsonValue id : ids.items()) add(to_tile_id(data, id.number()));
    }
  } else if (encoding == "base64") {
    read_base64_ids(data, data.xml().text().get(), compression, add);
  } else if (encoding == "csv") {
    for (std::string_view rest = trim(data.xml().text().get()); !rest.empty();) {
      const std::size_t comma = std::min(rest.find(','), rest.size());
      add(to_tile_id(data, parse_number(rest.substr(0, comma))));
      rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
  } else if (encoding.empty()) {
    data.for_each("tile", "",
                  [&](const TiledNode& tile) { add(to_tile_id(tile, tile.number("gid").value_or(0))); });
  } else {
    data.refuse(fmt::format("unknown encoding '{}'; Waydown reads csv and base64", encoding));
  }
  if (taken < count)
    data.refuse(fmt::format("expected {}, found {}", count_of(count, "tile"), with_commas(taken)));
}

}  // namespace waydown::import
