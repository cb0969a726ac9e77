#include "tiles/credits.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace farside {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

}  // namespace

std::vector<Credit> mergeCredits(std::span<const Credit> services, std::span<const std::string_view> copyrights) {
  std::map<std::string_view, int> counts;
  for (const std::string_view line : copyrights) {
    for (const auto part : std::views::split(line, ';')) ++counts[trimmed({part.begin(), part.end()})];
  }
  counts.erase("");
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
