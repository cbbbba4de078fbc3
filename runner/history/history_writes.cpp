// The writing half of history.h.
#include "runner/history/history.h"
#include "runner/history/history_tables.h"
#include "support/interrupt.h"

namespace specgate::inline runner {
namespace {

class ResultWriter {
public:
    ResultWriter(const SqlDatabase& database, std::int64_t run)
        : database_(database),
          run_(run),
          find_check_(database, "SELECT id FROM checks WHERE source = ? AND name = ?"),
          add_check_(database, "INSERT INTO checks (source, name, operation) VALUES (?, ?, ?)"),
          mark_check_(database, "UPDATE checks SET had_trouble = 1 WHERE id = ?"),
          add_result_(database, "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)") {}

    void add(const PastResult& result) {
        const std::int64_t check = check_of(result);
        if (is_in_trouble(result)) {
            mark_check_.with(check).next();
        }
        add_result_
            .with(run_, check, name_of(result.status), result.pending, result.violations,
                  result.message)
            .next();
    }

private:
    std::int64_t check_of(const PastResult& result) {
        if (find_check_.with(result.source, result.id).next()) {
            return find_check_.number(0);
        }
        add_check_.with(result.source, result.id, result.operation).next();
        return database_.last_row_id();
    }

    const SqlDatabase& database_;
    std::int64_t run_;
    SqlQuery find_check_;
    SqlQuery add_check_;
    SqlQuery mark_check_;
    SqlQuery add_result_;
};

void insert_run(const SqlDatabase& database, const PastRun& run,
                const std::vector<PastResult>& results) {
    const TestedCode& code = run.code;
    SqlQuery(database, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")
        .with(run.uid, run.time, run.kind, code.commit, code.is_dirty, code.commit_time, code.depth)
        .next();
    const std::int64_t id = database.last_row_id();
    for (const auto& [name, is_whole] : run.is_whole) {
        SqlQuery(database, "INSERT INTO sources VALUES (?, ?, ?)").with(id, name, is_whole).next();
    }
    ResultWriter writer(database, id);
    for (const PastResult& result : results) {
        throw_if_interrupted();
        writer.add(result);
    }
}

void drop_expired_bases(const SqlDatabase& database) {
    SqlQuery(database, "DELETE FROM bases WHERE time < ?").with(present_moment() - one_day).next();
}

}  // namespace

History::History(const std::string& path) : database_(path) {
    bring_up_to_date(database_);
}

bool History::add(const PastRun& run, const std::vector<PastResult>& results) {
    bool is_new = false;
    database_.transact([&] {
        is_new = !SqlQuery(database_, "SELECT 1 FROM runs WHERE uid = ?").with(run.uid).next();
        if (is_new) {
            insert_run(database_, run, results);
        }
    });
    return is_new;
}

void History::remove(const std::vector<PastRun>& runs) {
    database_.transact([&] {
        for (const PastRun& run : runs) {
            SqlQuery(database_, "DELETE FROM runs WHERE uid = ?").with(run.uid).next();
        }
        database_.execute(
            "DELETE FROM checks WHERE id NOT IN (SELECT check_id FROM results); DELETE FROM bases");
    });
    database_.execute("VACUUM");
}

void History::keep_base(const std::string& fingerprint, const std::string& record) {
    database_.transact([&] {
        drop_expired_bases(database_);
        SqlQuery(database_, "INSERT OR REPLACE INTO bases VALUES (?, ?, ?)")
            .with(fingerprint, present_moment(), record)
            .next();
    });
}

size_t copy_runs(const History& from, History& to) {
    size_t count = 0;
    for (const PastRun& run : from.runs()) {
        count += to.add(run, from.results_of(run)) ? 1 : 0;
    }
    return count;
}

}  // namespace specgate::inline runner
