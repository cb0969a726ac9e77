#include "io/services.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "io/gzip.h"
#include "io/html_text.h"
#include "io/text.h"

namespace farside {
namespace {

using nlohmann::json;
using Granted = std::function<void(Result<Grant>)>;

constexpr std::string_view kGoogleHost = "tile.googleapis.com";
constexpr std::string_view kGoogleRootPath = "/v1/3dtiles/root.json";
constexpr std::uint64_t kGoogleAsset = 2275207;
constexpr std::uint64_t kServiceReplyLimitBytes = 16 << 20;

constexpr std::array<std::pair<std::string_view, std::uint64_t>, 7> kNamedAssets{{
    {"worldterrain", 1},
    {"worldimagery", 2},
    {"sentinel2", 3954},
    {"osmbuildings", 96188},
    {"photorealistic", kGoogleAsset},
    {"moon", 2684829},
    {"mars", 3644333},
}};

/// Fetches what a service says about access. It holds secrets, so it is never cached.
void askService(Downloader& downloader, const Url& url, std::vector<Credential> credentials, Downloader::Done done) {
  const auto ticket = std::make_shared<Ticket>();
  ticket->priority = kUrgent;
  downloader.get({.url = url.text(), .credentials = std::move(credentials), .cacheable = false}, ticket,
                 std::move(done));
}

/// Gives a discarded value for anything but JSON.
json parseReply(const Download& reply, const json::parser_callback_t& visit = nullptr) {
  const Result<Bytes> text = gunzip(reply.part.bytes, kServiceReplyLimitBytes);
  return json::parse(text ? asText(*text) : "", visit, false);
}

// Google

/// The session is not a field of the root, but a parameter of the links in it.
std::string findSession(const Download& root) {
  std::string session;
  parseReply(root, [&](int, json::parse_event_t, const json& value) {
    if (session.empty() && value.is_string()) {
      session = Url::parse(value.get_ref<const std::string&>()).parameter("session").value_or("");
    }
    return true;
  });
  return session;
}

/// `root` holds the key. From here on the key lives in the grant alone, and no URL that leaves this folder has it.
void authoriseGoogle(Downloader& downloader, Url root, Grant grant, Granted done) {
  grant.fromGoogle = true;
  grant.credentials.push_back({.origin = root.origin(), .key = root.parameter("key").value_or("")});
  root.removeParameter("key");
  grant.rootUrl = root.text();
  askService(
      downloader, root, grant.credentials, [grant, done = std::move(done)](Result<Download> reply, int status) mutable {
        if (status == 400 || status == 401 || status == 403) {
          return done(
              Error("google", fmt::format("Google refused the key (HTTP {}); check that it is right, that it has the "
                                          "Map Tiles API and billing turned on, and that its account is not "
                                          "billed in the European Economic Area",
                                          status)));
        }
        if (!reply) return done(reply.error());
        grant.credentials.back().session = findSession(*reply);
        grant.root = std::move(*reply);
        done(std::move(grant));
      });
}

// Cesium ion

std::uint64_t assetNumber(std::string_view asset) {
  if (const auto number = parseUnsigned(asset)) return *number;
  std::string name = lowerCase(asset);
  std::erase_if(name, [](char c) { return !isLetterOrDigit(c); });
  for (const auto& [known, number] : kNamedAssets) {
    if (name == known) return number;
  }
  // What was typed is not repeated: it may be a token in the wrong place.
  throw Error("ion:ASSET",
              "no such asset; give its number, or world-terrain, world-imagery, sentinel-2, osm-buildings, "
              "photorealistic, moon or mars");
}

struct Endpoint {
  Url url;
  std::string bearer;
  std::vector<Credit> credits;
};

/// Bing describes its tiles in a document of its own, which takes the place of a root.
Url bingMetadataUrl(const json& options) {
  Url url = serviceUrl(options.at("url").get<std::string>(), "",
                       "/REST/v1/Imagery/Metadata/" + percentEncode(options.value("mapStyle", "Aerial")));
  url.setParameter("key", percentEncode(options.at("key").get<std::string>()));
  url.setParameter("uriScheme", url.scheme);
  return url;
}

Url rootOfAsset(const std::string& name, const json& fields) {
  const std::string type = plainTextFromHtml(lowerCase(fields.at("type").get<std::string>()));
  const std::string provider = plainTextFromHtml(fields.value("externalType", ""));
  if (type == "imagery" && provider == "BING") return bingMetadataUrl(fields.at("options"));
  if (type == "imagery" && !provider.empty()) {
    throw Error(name, fmt::format("is imagery from {}, which Farside does not read; name Bing's, or imagery that "
                                  "Cesium ion hosts",
                                  provider));
  }
  if (type != "3dtiles" && type != "gltf" && type != "terrain" && type != "imagery") {
    throw Error(name, fmt::format("is an asset of type {}, which Farside does not draw; name a 3D Tiles, glTF, "
                                  "terrain or imagery asset",
                                  type));
  }
  const std::string url = (provider.empty() ? fields : fields.at("options")).at("url").get<std::string>();
  if (type == "terrain") return serviceUrl(url, "", "/layer.json");
  return type == "imagery" ? serviceUrl(url, "", "/tilemapresource.xml") : Url::parse(url);
}

Endpoint readEndpoint(const std::string& name, const Result<Download>& reply, int status) try {
  if (status == 401 || status == 403) {
    throw Error(name, "Cesium ion refused the token; check CESIUM_ION_TOKEN, and that it may read this asset");
  }
  if (status == 404) throw Error(name, "Cesium ion has no such asset for this token; add it to the account's assets");

  const json fields = parseReply(*reply);
  const bool external = fields.contains("externalType");
  Endpoint endpoint{rootOfAsset(name, fields)};
  if (!external) endpoint.bearer = percentEncode(fields.at("accessToken").get<std::string>(), "+/=");
  if (const auto attributions = fields.find("attributions"); attributions != fields.end()) {
    for (const json& each : *attributions) {
      Credit credit{plainTextFromHtml(each.value("html", "")), !each.value("collapsible", false)};
      if (!credit.text.empty()) endpoint.credits.push_back(std::move(credit));
    }
  }
  return endpoint;
} catch (const json::exception&) {
  throw Error(name, "the reply is not Cesium ion's; check the service's URL, and any proxy or login page before it");
}

}  // namespace

Url serviceUrl(std::string_view setting, std::string_view realHost, std::string_view path) {
  Url url = setting.empty() ? Url{.scheme = "https", .host = std::string(realHost)} : Url::parse(setting);
  if (url.path.ends_with('/')) url.path.pop_back();
  url.path += path;
  return url;
}

Access ionAccess(std::string_view asset, const Headers& headers, const TransportSettings& settings,
                 Downloader& downloader) {
  const std::uint64_t number = assetNumber(asset);
  const std::string name = fmt::format("ion:{}", number);
  const std::string token = percentEncode(trimmed(settings.ionToken), "+/=");
  if (token.empty()) throw Error(name, "needs a Cesium ion access token; set CESIUM_ION_TOKEN");
  const Url api = serviceUrl(settings.ionUrl, "api.cesium.com", fmt::format("/v1/assets/{}/endpoint", number));
  const Credential own{.origin = api.origin(), .headers = headers};

  const auto authorise = [=, &downloader](Granted done) {
    const auto onReply = [=, &downloader, done = std::move(done)](const Result<Download>& reply, int status) {
      const Result<Endpoint> endpoint = attempt([&] { return readEndpoint(name, reply, status); });
      if (!endpoint) return done(endpoint.error());
      const Url& url = endpoint->url;
      Grant grant{url.text(), {own}, endpoint->credits, std::nullopt, number == kGoogleAsset};
      if (isGoogleRoot(url)) return authoriseGoogle(downloader, url, std::move(grant), done);
      grant.credentials.push_back({.origin = url.origin(), .bearer = endpoint->bearer, .account = token});
      done(std::move(grant));
    };
    askService(downloader, api, {own, {.origin = api.origin(), .bearer = token}}, onReply);
  };
  return {name, {.fromGoogle = number == kGoogleAsset}, authorise};
}

Access googleAccess(const std::string& address, const Headers& headers, const TransportSettings& settings,
                    Downloader& downloader) {
  const Url service = serviceUrl(settings.googleUrl, kGoogleHost, kGoogleRootPath);
  Url root = address == "google" ? service : Url::parse(address);
  // Any server can use Google's path. Only Google's own gets the key that the user did not put in the URL.
  if (!root.parameter("key") && root.origin() == service.origin()) {
    const std::string_view key = trimmed(settings.googleKey);
    if (key.empty()) throw Error("google", "needs a Google Maps Platform key; set GOOGLE_MAPS_API_KEY");
    root.setParameter("key", percentEncode(key));
  }
  const Grant grant{.credentials = {{.origin = root.origin(), .headers = headers}}, .fromGoogle = true};
  return {"google", grant,
          [=, &downloader](Granted done) { authoriseGoogle(downloader, root, grant, std::move(done)); }};
}

bool isGoogleRoot(const Url& url) { return url.isHttp() && url.path.ends_with(kGoogleRootPath); }

bool isFromGoogle(const Url& url) {
  return url.host == kGoogleHost || isGoogleRoot(url) ||
         (url.isHttp() && url.path.starts_with("/v1/3dtiles/datasets/"));
}

}  // namespace farside
