#include "mocks/mock_server.h"

#define CPPHTTPLIB_LISTEN_BACKLOG 256
#include <httplib.h>

#include "core/hash.h"

namespace farside::test {
namespace {

std::string valueOrEmpty(const std::map<std::string, std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

std::uint64_t hashText(std::uint64_t seed, const std::string& text) {
  for (const char c : text) seed = hashCombine(seed, static_cast<unsigned char>(c));
  return seed;
}

Asked askedFrom(const httplib::Request& request) {
  Asked asked{request.target, request.path, {request.params.begin(), request.params.end()}};
  for (const auto& [name, value] : request.headers) {
    std::string lower = name;
    for (char& c : lower) c = static_cast<char>(std::tolower(c));
    asked.headers[lower] = value;
  }
  return asked;
}

}  // namespace

std::string Asked::parameter(const std::string& name) const { return valueOrEmpty(parameters, name); }

std::string Asked::header(const std::string& name) const { return valueOrEmpty(headers, name); }

Answer answerFromFolder(const std::filesystem::path& folder, const std::string& path, const Asked& asked,
                        const std::string& cacheControl) {
  const std::filesystem::path file = folder / std::filesystem::path("/" + path).lexically_normal().relative_path();
  if (!std::filesystem::is_regular_file(file)) return {404};
  std::ostringstream body;
  body << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string tag = '"' + std::to_string(std::hash<std::string_view>()(body.view())) + '"';
  const std::map<std::string, std::string> headers{{"ETag", tag}, {"Cache-Control", cacheControl}};
  return asked.header("if-none-match") == tag ? Answer{304, "", headers} : Answer{200, body.str(), headers};
}

struct MockServer::State {
  Handler handler;
  Faults faults;
  httplib::Server server;
  int port = 0;
  std::thread listener;

  std::mutex mutex;
  std::condition_variable stopped;
  bool stopping = false;
  std::vector<Asked> log;
  std::map<std::string, std::uint64_t> timesAsked;

  void wait(double seconds) {
    std::unique_lock lock(mutex);
    stopped.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return stopping; });
  }

  /// Logs the request, and draws its lot.
  std::uint64_t receive(const Asked& asked) {
    const std::scoped_lock lock(mutex);
    log.push_back(asked);
    return hashCombine(hashText(faults.seed, asked.path), timesAsked[asked.path]++);
  }

  Answer answer(const Asked& asked) {
    const std::uint64_t lot = receive(asked);
    const bool silent = !faults.silentPath.empty() && asked.path.ends_with(faults.silentPath);
    wait(silent ? 3600 : faults.latencyS);
    if (unitFromHash(lot) < faults.failingShare) return {std::array{500, 502, 503, 429}[lot % 4], "try again"};
    Answer answer = handler(asked);
    answer.cutOff |= unitFromHash(lot) < faults.failingShare + faults.cutOffShare;
    return answer;
  }

  void respond(const httplib::Request& request, httplib::Response& response) {
    const auto reply = std::make_shared<const Answer>(answer(askedFrom(request)));
    response.status = reply->status == 200 && reply->honoursRange && !request.ranges.empty() ? 206 : reply->status;
    for (const auto& [name, value] : reply->headers) response.set_header(name, value);
    if (reply->body.empty()) return;
    const bool isWhole = !reply->honoursRange || (!request.ranges.empty() && response.status != 206);
    if (isWhole) return response.set_content(reply->body, "application/octet-stream");
    response.set_content_provider(
        reply->body.size(), "application/octet-stream",
        [this, reply](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          constexpr int kDrops = 20;
          if (reply->dripS > 0) length = std::min(length, reply->body.size() / kDrops + 1);
          wait(reply->dripS / kDrops);
          return sink.write(reply->body.data() + offset, reply->cutOff ? length / 2 : length) && !reply->cutOff;
        });
  }
};

MockServer::MockServer(Handler handler, Faults faults) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.handler = std::move(handler);
  state.faults = std::move(faults);
  // Each open connection holds a thread.
  state.server.new_task_queue = [] { return new httplib::ThreadPool(80); };
  state.server.set_tcp_nodelay(true);
  state.server.set_pre_routing_handler([&state](const httplib::Request& request, httplib::Response& response) {
    state.respond(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  state.port = state.server.bind_to_any_port("127.0.0.1");
  if (state.port <= 0) throw std::runtime_error("no free port on 127.0.0.1");
  state.listener = std::thread([&state] { state.server.listen_after_bind(); });
  state.server.wait_until_ready();
}

MockServer::MockServer(const std::filesystem::path& folder, Faults faults)
    : MockServer([folder](const Asked& asked) { return answerFromFolder(folder, asked.path, asked); },
                 std::move(faults)) {}

MockServer::~MockServer() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->stopping = true;
  }
  state_->stopped.notify_all();
  state_->server.stop();
  state_->listener.join();
}

std::string MockServer::url(const std::string& path) const {
  return "http://127.0.0.1:" + std::to_string(state_->port) + path;
}

std::vector<Asked> MockServer::log() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->log;
}

int MockServer::count(const std::string& ending) const {
  const std::scoped_lock lock(state_->mutex);
  return static_cast<int>(
      std::ranges::count_if(state_->log, [&](const Asked& asked) { return asked.path.ends_with(ending); }));
}

}  // namespace farside::test
