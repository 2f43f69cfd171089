// Values as JSON that is safe inside an HTML script element.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::replay {

[[nodiscard]] std::string json_string(std::string_view text);
[[nodiscard]] std::string json_number(double value);
[[nodiscard]] std::string json_base64(std::span<const std::byte> bytes);

/// A string that the page reads back as a typed array.
template <class T>
[[nodiscard]] std::string json_packed(const std::vector<T>& values) {
  return json_base64(std::as_bytes(std::span(values)));
}

template <class Items, class ToJson>
[[nodiscard]] std::string json_array(const Items& items, ToJson to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() > 1 ? "," : "").append(to_json(item));
  return json + "]";
}

struct JsonField {
  std::string_view name;
  std::string value;
};

[[nodiscard]] std::string json_object(std::initializer_list<JsonField> fields);

}  // namespace jostle::replay
