#include "mocks/mock_services.h"

#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

namespace farside::test {
namespace {

using nlohmann::json;

/// Tokens or sessions, each good for so many requests.
class Passes {
 public:
  explicit Passes(int expiresAfter) : expiresAfter_(expiresAfter) {}

  std::string issue() {
    const std::scoped_lock lock(mutex_);
    return uses_.emplace(kPassPrefix + std::to_string(uses_.size()), 0).first->first;
  }

  bool use(const std::string& pass) {
    const std::scoped_lock lock(mutex_);
    const auto found = uses_.find(pass);
    return found != uses_.end() && (expiresAfter_ == 0 || ++found->second <= expiresAfter_);
  }

 private:
  int expiresAfter_;
  std::mutex mutex_;
  std::map<std::string, int> uses_;
};

std::string bearerOf(const Asked& asked) {
  const std::string header = asked.header("authorization");
  return header.starts_with("Bearer ") ? header.substr(7) : asked.parameter("access_token");
}

const std::string kBingKey = kPassPrefix + "bing";

Answer bingAnswer(const std::filesystem::path& folder, const Asked& asked) {
  if (asked.path == "/bing/REST/v1/Imagery/Metadata/Aerial") {
    if (asked.parameter("key") != kBingKey) return {401};
    json reply = json::parse(R"({"resourceSets": [{"resources": [{"imageUrlSubdomains": ["t0"], "zoomMax": 21}]}]})");
    reply["resourceSets"][0]["resources"][0]["imageUrl"] =
        "http://" + asked.header("host") + "/bing/{subdomain}/a{quadkey}?mkt={culture}";
    return {200, reply.dump()};
  }
  const std::string quadkey = asked.path.substr(std::string_view("/bing/t0/a").size());
  int x = 0;
  int y = 0;
  for (const char digit : quadkey) {
    x = 2 * x + (digit - '0') % 2;
    y = 2 * y + (digit - '0') / 2;
  }
  const std::string name = std::to_string(quadkey.size()) + '/' + std::to_string(x) + '/' + std::to_string(y);
  const Answer answer = answerFromFolder(folder, name + ".png", asked);
  return answer.status != 404 ? answer : Answer{200, asked.parameter("n") == "z" ? "" : "a placeholder"};
}

Answer ionEndpoint(int asset, const std::string& origin, const std::string& googleUrl, Passes& passes) {
  if (asset == 404) return {404, R"({"code":"ResourceNotFound","message":"Resource Not Found"})"};
  json reply = json::parse(R"({"type": "3DTILES", "attributions": [
    {"html": "<a href=\"https://cesium.example\"><img alt=\"Cesium ion\" src=\"logo.png\"></a>", "collapsible": false},
    {"html": "<span>&copy; Mock &amp; Sons</span>", "collapsible": true}]})");
  if (asset == 2 || asset == 4) {
    reply.update({{"type", "IMAGERY"},
                  {"externalType", asset == 2 ? "BING" : "AZURE_MAPS"},
                  {"options", {{"url", origin + "/bing"}, {"key", kBingKey}, {"mapStyle", "Aerial"}}}});
  } else if (asset == 2275207) {
    reply["externalType"] = "3DTILES";
    reply["options"]["url"] = googleUrl + "/v1/3dtiles/root.json?key=" + kGoogleKey;
  } else {
    reply["type"] = asset == 1 ? "TERRAIN" : asset == 3 ? "CZML" : asset == 3954 ? "IMAGERY" : "3DTILES";
    reply["url"] = origin + "/" + std::to_string(asset) + (reply["type"] == "3DTILES" ? "/tileset.json?v=1" : "/");
    reply["accessToken"] = passes.issue();
  }
  // A client must not keep this reply, whatever its headers say.
  return {200, reply.dump(), {{"Cache-Control", "max-age=3600"}}};
}

constexpr std::string_view kGoogleFiles = "/v1/3dtiles/datasets/CgA/files/";

void addSession(json& node, const std::string& session) {
  if (!node.is_structured()) return;
  for (json& child : node) addSession(child, session);
  for (const char* key : {"uri", "url"}) {
    if (node.contains(key))
      node[key] = std::string(kGoogleFiles) + node[key].get<std::string>() + "?session=" + session;
  }
}

Answer googleError(int code, const std::string& status) {
  return {code, json{{"error", {{"code", code}, {"message", "Refused."}, {"status", status}}}}.dump()};
}

}  // namespace

MockServer mockIon(const std::filesystem::path& folder, const Faults& faults, const std::string& googleUrl) {
  const auto handler = [=, passes = std::make_shared<Passes>(faults.expiresAfter)](const Asked& asked) -> Answer {
    if (asked.path.starts_with("/bing/")) return bingAnswer(folder, asked);
    constexpr std::string_view kAssets = "/v1/assets/";
    const bool endpoint = asked.path.starts_with(kAssets) && asked.path.ends_with("/endpoint");
    if (endpoint ? bearerOf(asked) != kIonToken : !passes->use(bearerOf(asked))) {
      return {401, R"({"code":"InvalidCredentials","message":"Invalid access token"})"};
    }
    if (!endpoint) {
      return answerFromFolder(folder, asked.path.substr(asked.path.find('/', 1)), asked, "public, max-age=86400");
    }
    return ionEndpoint(std::stoi(asked.path.substr(kAssets.size())), "http://" + asked.header("host"), googleUrl,
                       *passes);
  };
  return MockServer(handler, faults);
}

MockServer mockGoogle(const std::filesystem::path& folder, const Faults& faults) {
  const auto handler = [=, passes = std::make_shared<Passes>(faults.expiresAfter)](const Asked& asked) -> Answer {
    const std::string cacheControl = "private, max-age=14400, must-revalidate, no-transform";
    if (asked.parameter("key") != kGoogleKey) return googleError(400, "INVALID_ARGUMENT");
    if (asked.path == "/v1/3dtiles/root.json") {
      json root = json::parse(std::ifstream(folder / "tileset.json"));
      addSession(root, passes->issue());
      return {200, root.dump(), {{"Cache-Control", cacheControl}}};
    }
    if (!asked.path.starts_with(kGoogleFiles)) return googleError(404, "NOT_FOUND");
    if (!passes->use(asked.parameter("session"))) return googleError(403, "PERMISSION_DENIED");
    return answerFromFolder(folder, asked.path.substr(kGoogleFiles.size()), asked, cacheControl);
  };
  return MockServer(handler, faults);
}

}  // namespace farside::test
