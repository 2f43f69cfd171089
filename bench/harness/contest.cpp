#include "harness/contest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/race.hpp"

namespace bench {

Contest::Contest(std::string name, Settings settings)
    : settings_(std::move(settings)), result_{std::move(name)} {}

void Contest::enter(Entry entry) {
  const auto chooses = [&](const std::string& prefix) { return entry.name.starts_with(prefix); };
  if (settings_.only.empty() || std::ranges::any_of(settings_.only, chooses)) {
    entries_.push_back(std::move(entry));
  }
}

void Contest::expect(const std::string& question, const std::string& source, const Answer& answer) {
  const Witness& first = first_answers_.emplace(question, Witness{source, answer}).first->second;
  if (first.answer != answer) {
    fail("the " + std::to_string(answer.count) + " results of " + source + " differ from the " +
         std::to_string(first.answer.count) + " of " + first.source);
  }
}

void Contest::run() {
  result_.measurements = race(entries_, settings_.turns);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::optional<Answer>& answer = result_.measurements[i].answer;
    if (answer) expect(entries_[i].question, entries_[i].name, *answer);
  }
}

const Measurement* Contest::find(const std::string& entry) const {
  for (const Measurement& measurement : result_.measurements) {
    if (measurement.name == entry) return &measurement;
  }
  return nullptr;
}

double Contest::seconds(const std::string& entry) const {
  const Measurement* measurement = find(entry);
  return measurement ? median(measurement->turn_seconds) : std::nan("");
}

double Contest::counter(const std::string& entry, const std::string& name) const {
  const Measurement* measurement = find(entry);
  return measurement ? measurement->counters.at(name) : std::nan("");
}

void Contest::figure(std::string label, double value, std::string unit,
                     std::optional<Target> target) {
  if (std::isnan(value)) return;
  result_.figures.push_back({std::move(label), value, std::move(unit), target});
}

void Contest::ratio(std::string label, const std::string& numerator, const std::string& denominator,
                    std::optional<Target> target) {
  figure(std::move(label), seconds(numerator) / seconds(denominator), "x", target);
}

void Contest::compare_speeds(const std::vector<Rival>& rivals) {
  for (const Rival& rival : rivals) {
    ratio("speed against " + rival.name, rival.name, "jostle", rival.target);
  }
}

void Contest::fail(std::string reason) { result_.failures.push_back(std::move(reason)); }

}  // namespace bench
