// The little of SQLite that history needs. Every fault is an Error that names the file.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace specgate::inline runner {

class SqlDatabase {
public:
    // Creates the file if there is none. Waits its turn while another process writes.
    explicit SqlDatabase(std::string path);

    // One or more statements, without parameters or rows.
    void execute(const std::string& sql) const;

    // All of `work` is written, or none of it.
    void transact(const std::function<void()>& work) const;

    std::int64_t last_row_id() const;
    [[noreturn]] void fail() const;

    const std::string& path() const { return path_; }
    sqlite3* handle() const { return handle_.get(); }

private:
    std::string path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class SqlQuery {
public:
    SqlQuery(const SqlDatabase& database, std::string_view sql);

    // Starts afresh with these parameters.
    template <typename... Values>
    SqlQuery& with(const Values&... values) {
        reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }

    // Runs up to the next row. Returns false if there is none.
    bool next();

    std::int64_t number(int column) const;
    std::string text(int column) const;

private:
    void reset();
    void bind(int index, std::int64_t number);
    void bind(int index, std::string_view text);

    const SqlDatabase& database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

}  // namespace specgate::inline runner
