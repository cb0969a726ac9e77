#include "io/celestrak.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "io/curl_client.h"
#include "io/gzip.h"
#include "io/sqlite_database.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kPublicUrl = "https://celestrak.org";
constexpr std::size_t kLongestGroup = 64;

/// What all processes know of one group: when it was last asked for, how that ended, and the last good copy.
class Ledger {
 public:
  struct Entry {
    double askedS = 0;
    /// Empty while the request is under way, or if its process died.
    std::string outcome;
    Bytes copy;
  };

  explicit Ledger(const std::filesystem::path& file) : database_(file, SQLITE_OPEN_CREATE, 10s) {
    database_.runScript(R"(
      BEGIN IMMEDIATE;
      CREATE TABLE IF NOT EXISTS request (id INTEGER PRIMARY KEY, asked REAL, outcome BLOB, copy BLOB);
      INSERT OR IGNORE INTO request (id, asked) VALUES (1, 0);
      COMMIT;)");
  }

  /// True for one caller in each `restS`, who is then to ask.
  bool claim(double restS) {
    bool isWon = false;
    database_.run(R"(UPDATE request SET asked = unixepoch('subsec'), outcome = NULL
                     WHERE abs(unixepoch('subsec') - asked) >= CAST(? AS REAL) RETURNING 1)",
                  asBytes(fmt::to_string(restS)), [&](sqlite3_stmt*) { isWon = true; });
    return isWon;
  }

  void withdraw() { database_.runScript("UPDATE request SET asked = 0"); }
  void keep(ByteView copy) { database_.run("UPDATE request SET outcome = 'done', copy = ?", copy); }
  void note(std::string_view outcome) { database_.run("UPDATE request SET outcome = ?", asBytes(outcome)); }

  Entry read() {
    Entry entry;
    database_.run("SELECT asked, outcome, copy FROM request", {}, [&](sqlite3_stmt* row) {
      const auto blob = [row](int column) {
        const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(row, column));
        return Bytes(data, data + sqlite3_column_bytes(row, column));
      };
      entry = {sqlite3_column_double(row, 0), std::string(asText(blob(1))), blob(2)};
    });
    return entry;
  }

 private:
  Database database_;
};

bool saysNotUpdated(const HttpResponse& response) {
  return (response.status == 200 || response.status == 403) &&
         trimmed(asText(response.body)).starts_with("GP data has not updated");
}

/// Nothing if the reply is data. Mistakes in a query come back as a 200 with a sentence in it.
std::optional<std::string> faultOf(const HttpResponse& response) {
  if (response.fault != HttpFault::None) return "the reply did not arrive whole";
  if (saysNotUpdated(response)) return "CelesTrak has sent these data to this address already, and none are newer";
  if (response.status != 200) return fmt::format("CelesTrak answered HTTP {}", response.status);
  const auto [header, rows] = splitOnce(asText(response.body), '\n');
  if (header.contains("MEAN_MOTION,") && !trimmed(rows).empty()) return std::nullopt;
  return "CelesTrak sent no elements, so check the group's name";
}

}  // namespace

class Celestrak::Group final : public Fetcher, public std::enable_shared_from_this<Group> {
 public:
  using Done = std::function<void(Result<Reply>)>;

  Group(Celestrak& service, const std::string& group, const Url& server)
      : service_(service),
        gate_(service.gate_),
        name_("celestrak:" + group),
        url_(server.origin() + "/NORAD/elements/gp.php?GROUP=" + group + "&FORMAT=CSV"),
        file_(service.settings_.celestrakFolder /
              percentEncode(fmt::format("{}_{}_{}.sqlite", server.host, server.port, group))) {}

  std::string rootUrl() const override { return name_; }
  std::vector<Credit> credits() const override { return {{"CelesTrak", false}}; }

  void fetch(std::string /*url*/, TicketPtr ticket, Done done) override {
    step(ticket, done, [this, ticket, done](Ledger& ledger) -> std::optional<Bytes> {
      if (ledger.claim(service_.settings_.celestrakRestS)) {
        ask(ticket, done);
        return std::nullopt;
      }
      Ledger::Entry entry = ledger.read();
      if (!entry.copy.empty()) return std::move(entry.copy);
      if (!entry.outcome.empty() || wallClockS() - entry.askedS > service_.settings_.patienceS()) throw refusal(entry);
      // Another process is downloading it now.
      std::this_thread::sleep_for(50ms);
      fetch({}, ticket, done);
      return std::nullopt;
    });
  }

 private:
  /// Runs `work` on a worker, and answers with what it returns or throws, if anything.
  void step(const TicketPtr& ticket, const Done& done, std::function<std::optional<Bytes>(Ledger&)> work) {
    gate_->submit(ticket->priority, [this, self = shared_from_this(), ticket, done, work = std::move(work)] {
      Result<std::optional<Bytes>> body = attempt([&] {
        try {
          std::error_code shownByOpening;
          std::filesystem::create_directories(file_.parent_path(), shownByOpening);
          Ledger ledger(file_);
          return work(ledger);
        } catch (const SqliteFailure& failure) {
          throw Error(name_,
                      fmt::format("cannot keep its record of requests in {} ({}); remove that, or set FARSIDE_CACHE",
                                  file_.string(), sqlite3_errstr(failure.code)));
        }
      });
      if (ticket->cancelled || (body && !*body)) return;
      done(body ? Result(Reply{std::move(**body), name_}) : body.error());
    });
  }

  void ask(const TicketPtr& ticket, const Done& done) {
    Celestrak& service = service_;
    std::call_once(service.connected_, [&] { service.client_ = makeCurlClient(service.settings_, service.counters_); });
    // The request is not cancelled with the ticket: its turn is spent, so the reply is worth keeping.
    service.client_->send({url_}, std::make_shared<Ticket>(),
                          [self = shared_from_this(), ticket, done](HttpResponse response) {
                            self->step(ticket, done, [self, response = std::move(response)](Ledger& ledger) mutable {
                              return self->settle(ledger, std::move(response));
                            });
                          });
  }

  Bytes settle(Ledger& ledger, HttpResponse response) const {
    if (response.fault == HttpFault::Unreachable || response.fault == HttpFault::Untrusted) {
      ledger.withdraw();
      throw Error(name_, "cannot connect to CelesTrak; check the network, or name a catalogue file");
    }
    Result<Bytes> body = gunzip(std::move(response.body), service_.settings_.fileLimitBytes);
    response.body = body ? std::move(*body) : Bytes();
    const std::optional<std::string> fault = faultOf(response);
    if (!fault) {
      ledger.keep(response.body);
      return std::move(response.body);
    }
    ledger.note(*fault);
    Ledger::Entry entry = ledger.read();
    if (entry.copy.empty() || !saysNotUpdated(response)) throw refusal(entry);
    return std::move(entry.copy);
  }

  Error refusal(const Ledger::Entry& entry) const {
    const double waitMin = std::ceil((entry.askedS + service_.settings_.celestrakRestS - wallClockS()) / 60);
    return {name_, fmt::format("{}; its rules bar asking again for {:.0f} minutes, so {}",
                               entry.outcome.empty() ? "the last request to CelesTrak did not finish" : entry.outcome,
                               std::max(waitMin, 0.0),
                               entry.copy.empty() ? "wait, or name a catalogue file"
                                                  : "until then the stored copy will be used")};
  }

  /// Only to be used inside the gate.
  Celestrak& service_;
  const std::shared_ptr<Gate> gate_;
  const std::string name_;
  const std::string url_;
  const std::filesystem::path file_;
};

bool Celestrak::isAddress(std::string_view address) { return splitOnce(address, ':').first == "celestrak"; }

std::shared_ptr<Fetcher> Celestrak::open(std::string_view address) {
  const std::string group = address == "celestrak" ? "active" : lowerCase(splitOnce(address, ':').second);
  if (group.empty() || group.size() > kLongestGroup ||
      !std::ranges::all_of(group, [](char c) { return isLetterOrDigit(c) || c == '-' || c == '_'; })) {
    throw UsageError("celestrak", "a group's name is letters, digits and hyphens, as in celestrak:gps-ops");
  }
  if (!settings_.online) throw UsageError(std::string(address), "is on the network; pass --online to allow that");
  const Url server = Url::parse(settings_.celestrakUrl.empty() ? kPublicUrl : settings_.celestrakUrl);
  if (!server.isHttp() || server.host.empty() || server.path.size() > 1) {
    throw UsageError("celestrak.url", "must be of the form http://HOST or https://HOST");
  }
  return std::make_shared<Group>(*this, group, server);
}

}  // namespace farside
