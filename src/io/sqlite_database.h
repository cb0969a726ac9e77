#pragma once

#include <sqlite3.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <string_view>

#include "core/bytes.h"
#include "io/owned.h"

namespace farside {

struct SqliteFailure {
  int code;

  bool isDamage() const { return code == SQLITE_CORRUPT || code == SQLITE_NOTADB; }
};

/// One connection, for one thread. Everything throws SqliteFailure.
class Database {
 public:
  using RowReader = std::function<void(sqlite3_stmt*)>;

  Database(const std::filesystem::path& file, int flags, std::chrono::milliseconds patience) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(reinterpret_cast<const char*>(file.u8string().c_str()), &opened,
                                     flags | SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, static_cast<int>(patience.count()));
  }

  void runScript(const char* sql) { check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr)); }

  /// Runs one statement, with `blob` for its parameter, and reads its first row if it gives one.
  void run(const char* sql, ByteView blob, const RowReader& read = {}) {
    Owned<sqlite3_stmt, sqlite3_finalize>& statement = statements_[sql];
    if (!statement) {
      sqlite3_stmt* prepared = nullptr;
      check(sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr));
      statement.reset(prepared);
    }
    sqlite3_bind_blob64(statement.get(), 1, blob.data(), blob.size(), SQLITE_STATIC);
    if (sqlite3_step(statement.get()) == SQLITE_ROW && read) read(statement.get());
    check(sqlite3_reset(statement.get()));
  }

  /// Empties even a damaged file. Unlike deleting it, this is safe while other processes have it open.
  void reset() {
    sqlite3_exec(connection_.get(), "SELECT 1 FROM sqlite_schema", nullptr, nullptr, nullptr);  // Keeps WAL mode.
    sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
    runScript("PRAGMA auto_vacuum = FULL; VACUUM");
  }

 private:
  static void check(int code) {
    if (code != SQLITE_OK) throw SqliteFailure{code};
  }

  Owned<sqlite3, sqlite3_close> connection_;
  std::map<std::string_view, Owned<sqlite3_stmt, sqlite3_finalize>> statements_;
};

}  // namespace farside
