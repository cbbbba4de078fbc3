#include "runner/history/history_tables.h"

#include <array>

#include <fmt/format.h>

#include "support/error.h"

namespace specgate::inline runner {
namespace {

constexpr std::int64_t own_application_id = 0x73706774;  // "spgt"

// Each step leads from one version to the next. A released step is never changed.
constexpr auto steps = std::to_array<const char*>({R"(
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, time INTEGER NOT NULL, kind TEXT NOT NULL,
        commit_id TEXT NOT NULL, is_dirty INTEGER NOT NULL, commit_time INTEGER NOT NULL,
        depth INTEGER NOT NULL);
    CREATE TABLE sources (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        is_whole INTEGER NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID;
    CREATE TABLE checks (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL, name TEXT NOT NULL, operation TEXT NOT NULL,
        had_trouble INTEGER NOT NULL DEFAULT 0, UNIQUE (source, name));
    CREATE INDEX troubled_checks ON checks (id) WHERE had_trouble;
    CREATE TABLE results (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, check_id INTEGER NOT NULL,
        status TEXT NOT NULL, pending TEXT NOT NULL, violations TEXT NOT NULL,
        message TEXT NOT NULL, PRIMARY KEY (run, check_id)) WITHOUT ROWID;
    CREATE TABLE bases (fingerprint TEXT PRIMARY KEY, time INTEGER NOT NULL, record TEXT NOT NULL);
)"});

size_t version_of(const SqlDatabase& database) {
    SqlQuery query(database,
                   "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                   "FROM pragma_application_id, pragma_user_version");
    query.next();
    if (query.number(0) != own_application_id && query.number(2) > 0) {
        throw Error({database.path()}, "this database is not a history of specgate's");
    }
    const auto version = static_cast<size_t>(query.number(1));
    if (version > steps.size()) {
        throw Error({database.path()}, "a later specgate wrote this history; upgrade to use it");
    }
    return version;
}

}  // namespace

void bring_up_to_date(const SqlDatabase& database) {
    if (version_of(database) == steps.size()) {
        return;
    }
    // Another process may have done it meanwhile, so the version is read again under the lock.
    database.transact([&] {
        for (size_t version = version_of(database); version < steps.size(); ++version) {
            database.execute(steps.at(version));
        }
        database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                     own_application_id, steps.size()));
    });
}

}  // namespace specgate::inline runner
