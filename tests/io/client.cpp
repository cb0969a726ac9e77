#include "io/client.h"

#include <future>

#include "io/gzip.h"
#include "io/url.h"

namespace farside::test {
namespace {

std::future<Result<Reply>> start(Fetcher& fetcher, const std::string& url) {
  const auto promise = std::make_shared<std::promise<Result<Reply>>>();
  fetcher.fetch(url, std::make_shared<Ticket>(), [promise](Result<Reply> got) { promise->set_value(std::move(got)); });
  return promise->get_future();
}

}  // namespace

TransportSettings quickSettings() { return {.backoffS = 0.002}; }

std::string outcome(const Result<Reply>& reply) {
  return reply ? std::string(asText(reply->body)) : std::string("error: ") + reply.error().what();
}

Client::Client(const Source& source, const TransportSettings& settings)
    : transport_(settings, pool_), fetcher_(*transport_.open(source)) {}

Result<Reply> Client::fetch(const std::string& url) { return start(*fetcher_, url).get(); }

std::vector<std::string> Client::followAll(const std::vector<std::string>& links) {
  if (baseUrl_.empty()) baseUrl_ = fetch(fetcher_->rootUrl())->url;
  std::vector<std::future<Result<Reply>>> replies(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) replies[i] = start(*fetcher_, *resolveUrl(baseUrl_, links[i]));
  std::vector<std::string> outcomes(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) outcomes[i] = outcome(replies[i].get());
  return outcomes;
}

std::string refusal(const Source& source, const TransportSettings& settings) {
  JobPool pool(1);
  const auto opened = Transport(settings, pool).open(source);
  return opened ? "" : opened.error().what();
}

std::string noise(std::uint64_t seed, std::size_t count) {
  Random random(seed);
  std::string text = "tile";
  while (text.size() < count) text += static_cast<char>(random.below(256));
  return text;
}

std::string gzipped(const std::string& text) { return std::string(asText(gzip(asBytes(text)))); }

std::string contentsOf(const std::filesystem::path& folder) {
  std::string all;
  for (const auto& file : std::filesystem::directory_iterator(folder)) all += asText(*readFile(file));
  return all;
}

Tiles::Tiles(int count) {
  folder.write("tileset.json", R"({"root": {"content": {"uri": "0.glb"}}})");
  for (int i = 0; i < count; ++i) {
    folder.write(names.emplace_back(std::to_string(i) + ".glb"), bodies.emplace_back(noise(i, 2000)));
  }
}

}  // namespace farside::test
