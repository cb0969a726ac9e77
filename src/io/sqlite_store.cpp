#include "io/sqlite_store.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/job_pool.h"
#include "io/sealed_entry.h"
#include "io/sqlite_database.h"

namespace farside {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Bodies that wait for a slow disk beyond this are dropped.
constexpr std::uint64_t kBacklogBytes = 128 << 20;

// Bodies have a table of their own, so that marking one as used does not rewrite it.
constexpr const char* kSetUp = R"(
  PRAGMA page_size = 8192; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
  PRAGMA journal_size_limit = 16777216; PRAGMA foreign_keys = ON;
  CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, label BLOB UNIQUE, used INTEGER);
  CREATE INDEX IF NOT EXISTS entries_by_use ON entries (used);
  CREATE TABLE IF NOT EXISTS bodies (id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, sealed BLOB);)";

/// Reads and writes each have a thread and a connection, so a write that waits for a lock holds up no read.
class SqliteStore final : public CacheStore {
 public:
  SqliteStore(const std::filesystem::path& folder, std::uint64_t limitBytes)
      : file_(sqliteStoreFiles(folder)[0]), limitBytes_(limitBytes) {}

  ~SqliteStore() override {
    readThread_.reset();
    writeThread_.waitUntilIdle();
  }

  void find(std::string name, TicketPtr ticket, std::function<void(std::optional<CacheEntry>)> done) override {
    const double priority = ticket->priority;
    readThread_->submit(priority, [this, name = std::move(name), ticket = std::move(ticket), done = std::move(done)] {
      if (!ticket->cancelled) done(read(name));
    });
  }

  void put(std::string name, CacheEntry entry) override {
    // One that would push out most of the others is not worth it.
    if (entry.body.size() > limitBytes_ / 2) return erase(std::move(name));
    enqueue({Change::Kind::Put, std::move(name), std::move(entry)});
  }

  void erase(std::string name) override { enqueue({Change::Kind::Erase, std::move(name)}); }

 private:
  struct Change {
    enum class Kind { Put, Erase, Touch };

    Kind kind;
    std::string name;
    CacheEntry entry;
  };

  std::optional<CacheEntry> read(const std::string& name) {
    std::optional<CacheEntry> entry;
    if (Clock::now() < lockedUntil_) return entry;
    try {
      if (!reader_) reader_.emplace(file_, 0, 200ms);
      reader_->run("SELECT sealed FROM entries JOIN bodies USING (id) WHERE label = ?", labelOf(name),
                   [&](sqlite3_stmt* row) {
                     const auto* sealed = static_cast<const std::uint8_t*>(sqlite3_column_blob(row, 0));
                     entry = unseal(name, ByteView(sealed, sqlite3_column_bytes(row, 0)));
                   });
    } catch (const SqliteFailure& failure) {
      reader_.reset();
      if (failure.isDamage()) damaged_ = true;
      if (failure.code == SQLITE_BUSY) lockedUntil_ = Clock::now() + 2s;
    }
    if (entry) enqueue({Change::Kind::Touch, name});
    return entry;
  }

  void enqueue(Change change) {
    const std::scoped_lock lock(mutex_);
    if (backlogBytes_ > kBacklogBytes && change.kind == Change::Kind::Put) return;
    if (backlog_.empty()) writeThread_.submit(0, [this] { writeBacklog(); });
    backlogBytes_ += change.entry.body.size();
    backlog_.push_back(std::move(change));
  }

  std::vector<Change> takeBacklog() {
    const std::scoped_lock lock(mutex_);
    backlogBytes_ = 0;
    return std::exchange(backlog_, {});
  }

  void writeBacklog() {
    const std::vector<Change> changes = takeBacklog();
    // Processes that create the file together can be told that it is busy without any wait, so try for a while.
    for (const auto deadline = Clock::now() + 1s; Clock::now() < deadline; std::this_thread::sleep_for(10ms)) {
      try {
        return write(changes);
      } catch (const SqliteFailure& failure) {
        writer_.reset();  // Which rolls back.
        if (failure.isDamage()) damaged_ = true;
        if (!failure.isDamage() && failure.code != SQLITE_BUSY) return;
      }
    }
  }

  void write(const std::vector<Change>& changes) {
    if (damaged_.exchange(false)) {
      writer_.reset();
      Database(file_, 0, 1s).reset();
    }
    if (!writer_) {
      std::error_code ignored;
      std::filesystem::create_directories(file_.parent_path(), ignored);
      writer_.emplace(file_, SQLITE_OPEN_CREATE, 1s).runScript(kSetUp);
    }
    writer_->runScript("BEGIN IMMEDIATE");
    for (const Change& change : changes) apply(change);
    evict();
    writer_->runScript("COMMIT");
  }

  void apply(const Change& change) {
    const Bytes label = labelOf(change.name);
    if (change.kind != Change::Kind::Touch) writer_->run("DELETE FROM entries WHERE label = ?", label);
    if (change.kind == Change::Kind::Put) {
      writer_->run("INSERT INTO entries (label, used) VALUES (?, 0)", label);
      writer_->run("INSERT INTO bodies VALUES (last_insert_rowid(), ?)", seal(change.name, change.entry));
    }
    writer_->run("UPDATE entries SET used = (SELECT max(used) + 1 FROM entries) WHERE label = ?", label);
  }

  void evict() {
    constexpr const char* kSizeUnlessEmpty = R"(
      SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
      WHERE EXISTS (SELECT 1 FROM entries))";
    while (true) {
      std::uint64_t sizeBytes = 0;
      writer_->run(kSizeUnlessEmpty, {}, [&](sqlite3_stmt* row) { sizeBytes = sqlite3_column_int64(row, 0); });
      if (sizeBytes <= limitBytes_) return;
      bool evicted = false;
      writer_->run("DELETE FROM entries WHERE used = (SELECT min(used) FROM entries) RETURNING id", {},
                   [&](sqlite3_stmt*) { evicted = true; });
      if (!evicted) throw SqliteFailure{SQLITE_CORRUPT};
    }
  }

  const std::filesystem::path file_;
  const std::uint64_t limitBytes_;
  std::atomic<bool> damaged_ = false;

  std::mutex mutex_;
  std::vector<Change> backlog_;
  std::uint64_t backlogBytes_ = 0;

  std::optional<Database> writer_;
  JobPool writeThread_{1};

  std::optional<Database> reader_;
  Clock::time_point lockedUntil_;
  std::optional<JobPool> readThread_{std::in_place, 1};
};

}  // namespace

std::unique_ptr<CacheStore> makeSqliteStore(const std::filesystem::path& folder, std::uint64_t limitBytes) {
  return std::make_unique<SqliteStore>(folder, limitBytes);
}

std::vector<std::filesystem::path> sqliteStoreFiles(const std::filesystem::path& folder) {
  const std::string name = "http-1.sqlite";
  return {folder / name, folder / (name + "-wal"), folder / (name + "-shm")};
}

}  // namespace farside
