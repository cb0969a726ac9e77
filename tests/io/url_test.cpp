#include "io/url.h"

#include <gmock/gmock.h>

#include "io/html_text.h"
#include "io/http.h"
#include "support/fixtures.h"

namespace farside {
namespace {

TEST(Url, ResolvesTheExamplesOfRfc3986) {
  const std::map<std::string, std::string> examples{{"g", "http://a/b/c/g"},
                                                    {"./g", "http://a/b/c/g"},
                                                    {"g/", "http://a/b/c/g/"},
                                                    {"/g", "http://a/g"},
                                                    {"//g/", "http://g/"},
                                                    {"?y", "http://a/b/c/d;p?y"},
                                                    {"g?y", "http://a/b/c/g?y"},
                                                    {";x", "http://a/b/c/;x"},
                                                    {"", "http://a/b/c/d;p?q"},
                                                    {".", "http://a/b/c/"},
                                                    {"..", "http://a/b/"},
                                                    {"../g", "http://a/b/g"},
                                                    {"../..", "http://a/"},
                                                    {"../../../g", "http://a/g"},
                                                    {"/../g", "http://a/g"},
                                                    {"g..", "http://a/b/c/g.."},
                                                    {"./g/.", "http://a/b/c/g/"},
                                                    {"g;x=1/../y", "http://a/b/c/y"},
                                                    {"g?y/../x", "http://a/b/c/g?y/../x"}};
  for (const auto& [link, expected] : examples) {
    EXPECT_EQ(Url::parse("http://a/b/c/d;p?q").join(Url::parse(link)).text(), expected) << link;
  }
}

TEST(Url, InheritsParametersOnItsOwnOriginOnly) {
  const std::string base = "https://me:pw@host/a/t.json?key=K&v=1";
  EXPECT_EQ(*resolveUrl(base, "b.glb?v=2"), "https://me:pw@host/a/b.glb?v=2&key=K");
  EXPECT_EQ(*resolveUrl(base, "https://HOST:443/b"), "https://me:pw@host/b?key=K&v=1");
  for (const char* other : {"https://other/b", "http://host/b", "https://host:444/b", "https://host.other/b"}) {
    EXPECT_EQ(*resolveUrl(base, other), other);
  }
}

TEST(Url, OnlyALocalFileMayLinkToOne) {
  for (const char* link : {"file:///data/x.glb", "FILE:/data/x.glb", "C:\\data\\x.glb"}) {
    EXPECT_FALSE(resolveUrl("http://host/t.json", link)) << link;
    EXPECT_FALSE(resolveUrl("data:,{}", link)) << link;
    EXPECT_TRUE(resolveUrl("file:///t.json", link)) << link;
  }
  EXPECT_FALSE(resolveUrl("http://host/t.json", "ftp://host/x"));
}

TEST(Url, ShowsNoSecret) {
  EXPECT_EQ(displayUrl("https://me:pw@host/t.glb?key=K&sig=S&z=3#f"), "https://host/t.glb?z=3");
  EXPECT_EQ(displayUrl("terrarium:https://me:pw@host/{z}.png?key=K"), "terrarium:https://host/{z}.png");
  EXPECT_EQ(displayUrl("file:///a%20b/%1B.glb"), "/a b/?.glb");
}

TEST(Url, AnyFileNameSurvivesTheRoundTripAndParsingTwiceChangesNothing) {
  constexpr std::string_view kAlphabet = "a2F %+#?&=:@\\[{\xc3\xa9";
  test::Random random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string name = "/x";
    for (int n = 0; n < 8; ++n) name += kAlphabet[random.below(kAlphabet.size())];
    ASSERT_EQ(localPath(fileUrl(name))->string(), name);
    const std::string once = Url::parse("http://host" + name).text();
    ASSERT_EQ(Url::parse(once).text(), once);
  }
}

TEST(Url, DecodesData) {
  EXPECT_EQ(asText(*decodeDataUrl("data:text/plain;base64,Zm9v\r\nYmE=")), "fooba");
  EXPECT_EQ(asText(*decodeDataUrl("data:,a%20b+c")), "a b+c");
  EXPECT_FALSE(decodeDataUrl("data:;base64,Zm*v"));
  EXPECT_FALSE(decodeDataUrl("data:nothing"));
}

TEST(Http, ReadsRetryAfterInBothForms) {
  EXPECT_EQ(parseHttpDate("Sun, 06 Nov 1994 08:49:37 GMT"), 784111777);
  EXPECT_EQ(retryAfterS({{"retry-after", "7"}}), 7);
  EXPECT_EQ(retryAfterS({{"retry-after", "Sun, 06 Nov 1994 08:50:00 GMT"}, {"date", "Sun, 06 Nov 1994 08:49:37 GMT"}}),
            23);
  EXPECT_EQ(retryAfterS({{"retry-after", "soon"}}), 0);
}

TEST(HtmlText, KeepsOnlyTheWords) {
  EXPECT_EQ(plainTextFromHtml("<a href='x'><img alt=\"Logo\" src=y></a><b>&copy;</b>\n A&amp;B &#x263A;&#27;"),
            "Logo © A&B ☺");
}

}  // namespace
}  // namespace farside
