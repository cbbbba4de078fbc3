#include "runner/history/sql.h"

#include <sqlite3.h>

#include "support/error.h"
#include "support/interrupt.h"

namespace specgate::inline runner {
namespace {

constexpr int pause_ms = 10;
constexpr int patience_ms = 30'000;

// Unlike SQLite's own, this gives way to a Ctrl-C.
int wait_for_lock(void* /*context*/, int tries) {
    sqlite3_sleep(pause_ms);
    return static_cast<int>(tries < patience_ms / pause_ms && interrupt_count() == 0);
}

}  // namespace

SqlDatabase::SqlDatabase(std::string path)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close) {
    sqlite3* handle = nullptr;
    const int outcome = sqlite3_open_v2(path_.c_str(), &handle,
                                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    handle_.reset(handle);
    if (outcome != SQLITE_OK) {
        fail();
    }
    sqlite3_busy_handler(handle, wait_for_lock, nullptr);
    execute("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
}

void SqlDatabase::execute(const std::string& sql) const {
    if (sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail();
    }
}

// The lock is taken first: two readers that both go on to write would wait for each other.
void SqlDatabase::transact(const std::function<void()>& work) const {
    execute("BEGIN IMMEDIATE");
    try {
        work();
        execute("COMMIT");
    } catch (...) {
        sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

std::int64_t SqlDatabase::last_row_id() const {
    return sqlite3_last_insert_rowid(handle());
}

void SqlDatabase::fail() const {
    throw_if_interrupted();
    const int code = sqlite3_errcode(handle());
    const bool is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    throw Error({path_},
                std::string(is_damaged ? "this is no history, or a damaged one, so move it away: "
                                       : "cannot use this history: ") +
                    sqlite3_errmsg(handle()));
}

SqlQuery::SqlQuery(const SqlDatabase& database, std::string_view sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database.handle(), sql.data(), static_cast<int>(sql.size()), &statement,
                           nullptr) != SQLITE_OK) {
        database.fail();
    }
    statement_.reset(statement);
}

void SqlQuery::reset() {
    sqlite3_reset(statement_.get());
}

void SqlQuery::bind(int index, std::int64_t number) {
    sqlite3_bind_int64(statement_.get(), index, number);
}

void SqlQuery::bind(int index, std::string_view text) {
    const char* bytes = text.empty() ? "" : text.data();
    if (sqlite3_bind_text64(statement_.get(), index, bytes, text.size(), SQLITE_TRANSIENT,
                            SQLITE_UTF8) != SQLITE_OK) {
        database_.fail();
    }
}

bool SqlQuery::next() {
    const int outcome = sqlite3_step(statement_.get());
    if (outcome != SQLITE_ROW && outcome != SQLITE_DONE) {
        database_.fail();
    }
    return outcome == SQLITE_ROW;
}

std::int64_t SqlQuery::number(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

std::string SqlQuery::text(int column) const {
    const auto* bytes =
        reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
    const auto size = static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column));
    return bytes == nullptr ? "" : std::string(bytes, size);
}

}  // namespace specgate::inline runner
