#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/satellite_catalogue.h"
#include "io/files.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

/// Adds a line's checksum.
std::string summed(const std::string& line) {
  int sum = 0;
  for (const char c : line) sum += std::isdigit(c) != 0 ? c - '0' : static_cast<int>(c == '-');
  return line + std::to_string(sum % 10);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

const std::string kFirst = "1 T0001U 24007BC  24060.75000000  .00001000  00000+0 -12345-3 0  999";
const std::string kSecond = "2 T0001  53.1234 201.5000 0012345  90.2500 270.1250 15.0625000012345";
const std::string kTle = "PROBE, \"A\"\n" + summed(kFirst) + "\n" + summed(kSecond) + "\n";

const std::vector<std::pair<std::string, std::string>> kKeywords{
    {"OBJECT_ID", "2024-007BC"},    {"EPOCH", "2024-02-29T18:00:00.000000"},
    {"MEAN_MOTION", "15.0625"},     {"ECCENTRICITY", "0.0012345"},
    {"INCLINATION", "53.1234"},     {"RA_OF_ASC_NODE", "201.5"},
    {"ARG_OF_PERICENTER", "90.25"}, {"MEAN_ANOMALY", "270.125"},
    {"NORAD_CAT_ID", "270001"},     {"BSTAR", "-.12345E-3"}};

/// `pattern` for each keyword {0} and value {1}.
std::string each(const std::string& pattern) {
  std::string text;
  for (const auto& [keyword, value] : kKeywords) text += fmt::format(fmt::runtime(pattern), keyword, value);
  return text;
}

const std::string kHeader = "OBJECT_NAME" + each(",{0}") + "\n";
const std::string kRow = R"("PROBE, ""A""")" + each(",{1}") + "\n";
const std::string kJson = R"({"OBJECT_NAME":"PROBE, \"A\"")" + each(R"(,"{0}":"{1}")") + "}";
const std::string kXml =
    "<omm><body><segment><metadata><OBJECT_NAME>PROBE, &quot;A&quot;</OBJECT_NAME></metadata>"
    "<meanElements>" +
    each("<{0}> {1} </{0}>") + "</meanElements></segment></body></omm>\n";

SatelliteCatalogue read(const std::string& text) { return readCatalogue(asBytes(text)); }

TEST(Catalogue, EveryFormatAndSpellingGivesTheSameElements) {
  for (const std::string& text :
       {kTle,
        "\xEF\xBB\xBF" + kTle,
        "0 " + kTle,
        replaced(kTle, " ", "\xC2\xA0"),
        kHeader + replaced(kRow, "270001", "270001.0"),
        "# note\n\n" + kTle,
        replaced(kTle, "\n", "\r\n"),
        replaced(kTle, "\n", "\r"),
        replaced(kTle, "\n", "  \n\n  "),
        replaced(kTle, summed(kSecond), summed(kSecond) + "  0.0 1440"),
        kHeader + kRow,
        fmt::format("Exported\n\n{0},,,\n{1}{0}", kHeader, kRow),
        "OBJECT_NAME" + each(";{0}") + "\nPROBE, \"A\"" + replaced(replaced(each(";{1}"), ".", ","), ":00,", ":00."),
        kHeader + replaced(kRow, "T18:00:00.000000", " 18:00:00Z"),
        kHeader + replaced(kRow, "02-29", "060"),
        kHeader + replaced(kRow, "18:00:00.000000", "19:00:00+01:00"),
        kJson,
        "[" + replaced(kJson, "\"15.0625\"", "15.0625") + "]",
        kXml,
        "<?xml version=\"1.0\"?>\n<ndm>" + kXml + "</ndm>"}) {
    SCOPED_TRACE(text);
    const SatelliteCatalogue catalogue = read(text);
    EXPECT_THAT(catalogue.skipped, testing::IsEmpty());
    ASSERT_EQ(catalogue.records.size(), 1);
    const SatelliteElements& got = catalogue.records[0];
    EXPECT_EQ(std::tie(got.name, got.designator, got.number), std::tuple("PROBE, \"A\"", "2024-007BC", 270001));
    EXPECT_EQ(formatInstant(got.epoch), "2024-02-29T18:00:00.000Z");
    EXPECT_THAT((std::array{got.revolutionsPerDay, got.eccentricity, got.inclinationDeg, got.nodeDeg, got.perigeeDeg,
                            got.meanAnomalyDeg, got.dragPerEarthRadius}),
                testing::ElementsAre(15.0625, 0.0012345, 53.1234, 201.5, 90.25, 270.125, -0.12345e-3));
  }
}

TEST(Catalogue, ABadRecordIsSkippedAndItsLineAndFieldAreNamed) {
  const auto tles = [](const std::string& first, const std::string& second) {
    return "BAD\n" + first + "\n" + second + "\n" + kTle;
  };
  const auto second = [&](const char* from, const char* to) {
    return tles(summed(kFirst), summed(replaced(kSecond, from, to)));
  };
  const auto csv = [](const char* from, const char* to) { return kHeader + replaced(kRow, from, to) + kRow; };
  for (const auto& [text, where] : std::vector<std::pair<std::string, std::string>>{
           {tles(replaced(summed(kFirst), "24060", "24061"), summed(kSecond)), "line 2, checksum"},
           {tles(summed(replaced(kFirst, "24060", "24460")), summed(kSecond)), "line 2, epoch"},
           {tles(summed(replaced(kFirst, "-3 0", "-3 4")), summed(kSecond)), "line 2, ephemeris type"},
           {tles(summed(kFirst), kSecond.substr(0, 50)), "line 3"},
           {tles(summed(kFirst), ""), "line 2"},
           {tles("", summed(kSecond)), "line 3"},
           {second("T0001", "T0002"), "line 3, catalogue number"},
           {second(" 53.1", "253.1"), "line 3, inclination"},
           {second("15.0625", "15.O625"), "line 3, mean motion"},
           {csv("0.0012345", "1.2"), "line 2, ECCENTRICITY"},
           {csv("15.0625", "nan"), "line 2, MEAN_MOTION"},
           {csv("2024-02-29T18:00:00.000000", "02/03/2024 18:00"), "line 2, EPOCH"},
           {csv("201.5", "201,5"), "line 2"},
           {"[" + kJson + "," + replaced(kJson, "BSTAR", "B") + "]", "record 2, BSTAR"},
           {"<ndm>" + kXml + replaced(kXml, "<metadata>", "<metadata><REF_FRAME>ITRF</REF_FRAME>") + "</ndm>",
            "line 2, REF_FRAME"}}) {
    SCOPED_TRACE(text);
    const SatelliteCatalogue catalogue = read(text);
    ASSERT_EQ(catalogue.records.size(), 1);
    EXPECT_EQ(catalogue.records[0].name, "PROBE, \"A\"");
    ASSERT_EQ(catalogue.skipped.size(), 1);
    EXPECT_EQ(catalogue.skipped[0].where, where);
  }
}

TEST(Catalogue, Alpha5SkipsIAndO) {
  EXPECT_EQ(parseCatalogueNumber("A0000"), 100000);
  EXPECT_EQ(parseCatalogueNumber("J0000"), 180000);
  EXPECT_EQ(parseCatalogueNumber("Z9999"), 339999);
  EXPECT_EQ(parseCatalogueNumber("799500001"), 799500001);
  for (const char* text : {"I0000", "O0000", "A000", "1234567890", "-5", ""})
    EXPECT_FALSE(parseCatalogueNumber(text)) << text;
}

TEST(Catalogue, OtherFilesAreNotTakenForOne) {
  for (const std::string& text : std::vector<std::string>{
           "", R"({"asset":{"version":"1.1"}})", R"({"type":"Feature","properties":)" + kJson + "}", "a,b\n1,2\n",
           "<html>MEAN_MOTION</html>", std::string("glTF\2\0\0\0\n", 9) + kTle,
           "1 385000.25 6672000.50 12.5 385000.25 6672000.50\n2 385001.25 6672000.50 12.5 385000.25 6672000.50\n"}) {
    EXPECT_FALSE(identifyCatalogue(asBytes(text))) << text;
  }
}

TEST(Catalogue, DamageGivesOnlyErrorsAndWarnings) {
  Random random(3);
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string text = std::array{kTle, kHeader + kRow, kJson, kXml}[i % 4];
    text[random.below(text.size())] = static_cast<char>(random.below(256));
    if (i % 3 == 0) text.resize(random.below(text.size()));
    const auto catalogue = attempt([&] { return read(text); });
    refused += catalogue && catalogue->skipped.empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

TEST(Catalogue, RealTlesAndOmmOfTheSameDayAgree) {
  const auto folder = sharedFile("data/satellites");
  SKIP_WITHOUT(folder);
  const auto tles = readCatalogue(*readFile(folder / "stations_2026-04-27.tle")).records;
  const auto omm = readCatalogue(*readFile(folder / "omm_stations_2026-04-27.json")).records;
  ASSERT_EQ(tles.size(), 28);
  ASSERT_EQ(omm.size(), 28);
  for (std::size_t i = 0; i < tles.size(); ++i) {
    EXPECT_EQ(tles[i].designator, omm[i].designator);
    EXPECT_NEAR(tles[i].epoch.utcS, omm[i].epoch.utcS, 1e-6);
    EXPECT_NEAR(tles[i].dragPerEarthRadius / omm[i].dragPerEarthRadius, 1, 1e-4);
  }
}

TEST(Catalogue, ReadsARealOneWithAlpha5AndBlankDesignators) {
  const auto file = sharedFile("samples/satellites/catalogue-2022/tle.txt");
  SKIP_WITHOUT(file);
  const SatelliteCatalogue catalogue = readCatalogue(*readFile(file));
  EXPECT_THAT(catalogue.skipped, testing::IsEmpty());
  EXPECT_EQ(std::ranges::count_if(catalogue.records, [](const auto& one) { return one.number >= 100'000; }), 275);
}

}  // namespace
}  // namespace farside::test
