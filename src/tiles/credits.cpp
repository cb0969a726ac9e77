#include "tiles/credits.h"

#include <algorithm>
#include <map>

#include "io/text.h"

namespace farside {

std::vector<Credit> mergeCredits(std::span<const Credit> services, std::span<const std::string_view> copyrights) {
  std::map<std::string_view, int> counts;
  for (const std::string_view line : copyrights) {
    for (const std::string_view part : splitList(line, ';')) ++counts[part];
  }

  std::vector<std::pair<std::string_view, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.second; });

  std::vector<Credit> credits;
  const auto add = [&](const Credit& credit) {
    const auto same = std::ranges::find(credits, credit.text, &Credit::text);
    if (same == credits.end()) return credits.push_back(credit);
    same->onScreen |= credit.onScreen;
  };
  for (const Credit& credit : services) add(credit);
  for (const auto& [text, count] : ranked) add({std::string(text)});
  return credits;
}

}  // namespace farside
