#include "ground/place_key.h"

#include <algorithm>
#include <utility>

#include "cosmos/names.h"

namespace farside {
namespace {

constexpr std::pair<std::string_view, std::string_view> kAccented[] = {
    {"a", "ÀÁÂÃÄÅàáâãäåĀāĂăĄąǍǎǞǟǠǡǺǻȀȁȂȃȦȧḀḁẠạẢảẤấẦầẨẩẪẫẬậẮắẰằẲẳẴẵẶặəƏǝ"},
    {"ae", "æÆ"},
    {"b", "ḂḃḄḅḆḇ"},
    {"c", "ÇçĆćĈĉĊċČčḈḉ"},
    {"d", "ĎďḊḋḌḍḎḏḐḑḒḓđĐðÐ"},
    {"e", "ÈÉÊËèéêëĒēĔĕĖėĘęĚěȄȅȆȇȨȩḔḕḖḗḘḙḚḛḜḝẸẹẺẻẼẽẾếỀềỂểỄễỆệ"},
    {"f", "Ḟḟ"},
    {"g", "ĜĝĞğĠġĢģǦǧǴǵḠḡ"},
    {"h", "ĤĥȞȟḢḣḤḥḦḧḨḩḪḫẖħĦ"},
    {"i", "ÌÍÎÏìíîïĨĩĪīĬĭĮįİǏǐȈȉȊȋḬḭḮḯỈỉỊịı"},
    {"j", "Ĵĵǰ"},
    {"k", "ĶķǨǩḰḱḲḳḴḵ"},
    {"l", "ĹĺĻļĽľḶḷḸḹḺḻḼḽłŁ"},
    {"m", "ḾḿṀṁṂṃ"},
    {"n", "ÑñŃńŅņŇňǸǹṄṅṆṇṈṉṊṋ"},
    {"o", "ÒÓÔÕÖòóôõöŌōŎŏŐőƠơǑǒǪǫǬǭȌȍȎȏȪȫȬȭȮȯȰȱṌṍṎṏṐṑṒṓỌọỎỏỐốỒồỔổỖỗỘộỚớỜờỞởỠỡỢợøØ"},
    {"oe", "œŒ"},
    {"p", "ṔṕṖṗ"},
    {"r", "ŔŕŖŗŘřȐȑȒȓṘṙṚṛṜṝṞṟ"},
    {"s", "ŚśŜŝŞşŠšȘșṠṡṢṣṤṥṦṧṨṩ"},
    {"ss", "ßẞ"},
    {"t", "ŢţŤťȚțṪṫṬṭṮṯṰṱẗ"},
    {"th", "þÞ"},
    {"u", "ÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲųƯưǓǔǕǖǗǘǙǚǛǜȔȕȖȗṲṳṴṵṶṷṸṹṺṻỤụỦủỨứỪừỬửỮữỰự"},
    {"v", "ṼṽṾṿ"},
    {"w", "ŴŵẀẁẂẃẄẅẆẇẈẉẘ"},
    {"x", "ẊẋẌẍ"},
    {"y", "ÝýÿŶŷŸȲȳẎẏẙỲỳỴỵỶỷỸỹ"},
    {"z", "ŹźŻżŽžẐẑẒẓẔẕ"},
};

bool continuesLetter(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

}  // namespace

std::string placeKey(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    const std::string_view letter(name.begin(), std::find_if_not(name.begin() + 1, name.end(), continuesLetter));
    name.remove_prefix(letter.size());
    // An accent that comes as a mark of its own matches nothing, and so is left out.
    const auto holdsLetter = [&](const auto& row) { return row.second.contains(letter); };
    if (letter.size() == 1) {
      plain += letter;
    } else if (const auto* row = std::ranges::find_if(kAccented, holdsLetter); row != std::end(kAccented)) {
      plain += row->first;
    }
  }
  return nameKey(plain);
}

}  // namespace farside
