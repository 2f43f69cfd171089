// The data's layout is read back by page/data.js.
#include <algorithm>
#include <jostle/error.hpp>
#include <tuple>

#include "replay/encoding.hpp"
#include "replay/outline.hpp"
#include "replay/page_parts.hpp"
#include "replay/replay.hpp"
#include "replay/thinning.hpp"
#include "replay/whole_file.hpp"

namespace jostle::replay {
namespace {

// Positions are floats relative to this point, so that map coordinates keep their precision.
Vec3 origin_of(const Replay& replay) {
  std::vector<Vec3> starts;
  for (const Body& body : replay.bodies) {
    if (!body.path.empty()) starts.push_back({body.path[0].x, body.path[0].y});
  }
  return middle_of(starts);
}

std::string bodies_json(const std::vector<Body>& bodies, Vec3 origin) {
  std::vector<std::uint32_t> first_keyframe{0}, first_corner{0};
  std::vector<double> time;
  std::vector<float> position, radius, corners;
  std::vector<std::uint8_t> fixed, trigger;
  for (const Body& body : bodies) {
    for (const Keyframe& keyframe : body.path) {
      time.push_back(keyframe.time);
      position.push_back(static_cast<float>(keyframe.x - origin.x));
      position.push_back(static_cast<float>(keyframe.y - origin.y));
    }
    if (body.shape.kind() == ShapeKind::box) {
      for (const Vec3& corner : outline(body.shape)) {
        corners.push_back(static_cast<float>(corner.x));
        corners.push_back(static_cast<float>(corner.y));
      }
    }
    first_keyframe.push_back(static_cast<std::uint32_t>(time.size()));
    first_corner.push_back(static_cast<std::uint32_t>(corners.size() / 2));
    radius.push_back(static_cast<float>(body.shape.radius()));
    fixed.push_back(body.fixed);
    trigger.push_back(body.trigger);
  }
  return json_object(
      {{"label", json_array(bodies, [](const Body& body) { return json_string(body.label); })},
       {"radius", json_packed(radius)},
       {"fixed", json_packed(fixed)},
       {"trigger", json_packed(trigger)},
       {"firstCorner", json_packed(first_corner)},
       {"corners", json_packed(corners)},
       {"firstKeyframe", json_packed(first_keyframe)},
       {"time", json_packed(time)},
       {"position", json_packed(position)}});
}

template <class Value, class Item, class Field>
std::string packed_field(const std::vector<Item>& items, Field Item::*field) {
  std::vector<Value> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(static_cast<Value>(item.*field));
  return json_packed(values);
}

std::string contacts_json(std::vector<Contact> contacts) {
  std::sort(contacts.begin(), contacts.end(), [](const Contact& p, const Contact& q) {
    return std::tie(p.begin, p.a, p.b, p.end) < std::tie(q.begin, q.a, q.b, q.end);
  });
  return json_object({{"a", packed_field<std::uint32_t>(contacts, &Contact::a)},
                      {"b", packed_field<std::uint32_t>(contacts, &Contact::b)},
                      {"begin", packed_field<double>(contacts, &Contact::begin)},
                      {"end", packed_field<double>(contacts, &Contact::end)}});
}

std::string crossings_json(const std::vector<Crossing>& crossings) {
  return json_object({{"body", packed_field<std::uint32_t>(crossings, &Crossing::body)},
                      {"gate", packed_field<std::uint32_t>(crossings, &Crossing::gate)},
                      {"time", packed_field<double>(crossings, &Crossing::time)},
                      {"direction", packed_field<std::int8_t>(crossings, &Crossing::direction)}});
}

std::string counts_json(const std::vector<Count>& all) {
  const std::vector<Count> counts = thin_counts(all);
  return json_object({{"time", packed_field<double>(counts, &Count::time)},
                      {"value", packed_field<double>(counts, &Count::value)},
                      {"exact", counts.size() == all.size() ? "true" : "false"}});
}

void check_indices(const Replay& replay) {
  const auto require = [](std::size_t index, std::size_t count, const std::string& what) {
    if (index < count) return;
    throw InvalidInput("an event names " + what + " " + std::to_string(index) +
                       ", but the replay has only " + std::to_string(count));
  };
  for (const Contact& contact : replay.contacts) {
    require(std::max(contact.a, contact.b), replay.bodies.size(), "body");
  }
  for (const Crossing& crossing : replay.crossings) {
    require(crossing.body, replay.bodies.size(), "body");
    require(crossing.gate, replay.gates.size(), "gate");
  }
}

std::string replay_json(const Replay& replay) {
  const Vec3 origin = origin_of(replay);
  const auto point_json = [](double x, double y) {
    return json_object({{"x", json_number(x)}, {"y", json_number(y)}});
  };
  const auto gate_json = [&](const Gate& gate) {
    const Vec3 from = gate.line.from, to = gate.line.to;
    return json_object({{"from", point_json(from.x - origin.x, from.y - origin.y)},
                        {"to", point_json(to.x - origin.x, to.y - origin.y)},
                        {"crossed", counts_json(gate.crossed)}});
  };
  return json_object({{"title", json_string(replay.title)},
                      {"description", json_string(replay.description)},
                      {"notices", json_array(replay.notices, json_string)},
                      {"start", json_number(replay.start)},
                      {"end", json_number(replay.end)},
                      {"origin", point_json(origin.x, origin.y)},
                      {"bodies", bodies_json(replay.bodies, origin)},
                      {"gates", json_array(replay.gates, gate_json)},
                      {"contacts", contacts_json(replay.contacts)},
                      {"crossings", crossings_json(replay.crossings)},
                      {"touching", counts_json(replay.touching)}});
}

}  // namespace

std::string to_html(const Replay& replay) {
  check_indices(replay);
  std::string html = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>jostle</title>
<style>
)";
  html.append(page_style).append("</style>\n</head>\n<body>\n").append(page_body);
  html.append(R"(<script type="application/json" id="data">)").append(replay_json(replay));
  html.append("</script>\n<script>\n\"use strict\";\n").append(page_script);
  html.append("</script>\n</body>\n</html>\n");
  return html;
}

void write_page(const Replay& replay, const std::filesystem::path& path) {
  write_whole_file(path, to_html(replay));
}

}  // namespace jostle::replay
