#include "replay/encoding.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace jostle::replay {

std::string json_string(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // Without a literal '<', no text can close the script element.
    if (byte < ' ' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&') {
      json.append("\\u00").append(1, hex[byte / 16]).append(1, hex[byte % 16]);
    } else {
      json += c;
    }
  }
  return json + "\"";
}

std::string json_number(double value) {
  if (!std::isfinite(value)) return "null";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string json_base64(std::span<const std::byte> bytes) {
  static_assert(std::endian::native == std::endian::little, "browsers read little-endian arrays");
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string json = "\"";
  json.reserve(bytes.size() / 3 * 4 + 6);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t left = bytes.size() - at;
    unsigned group = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      group = group << 8 | (i < left ? std::to_integer<unsigned>(bytes[at + i]) : 0);
    }
    for (std::size_t i = 0; i < 4; ++i)
      json += i <= left ? digits[group >> (18 - 6 * i) & 63] : '=';
  }
  json += '"';
  return json;
}

std::string json_object(std::initializer_list<JsonField> fields) {
  std::string json = "{";
  for (const JsonField& field : fields) {
    json.append(json.size() > 1 ? "," : "").append(json_string(field.name));
    json.append(":").append(field.value);
  }
  json += '}';
  return json;
}

}  // namespace jostle::replay
