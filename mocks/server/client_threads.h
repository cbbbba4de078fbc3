// A thread for each client. A kept-alive connection holds its thread, so with a pool of any fixed
// size some client would wait.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace specgate::mocks {

class ClientThreads {
public:
    // Gives the client to a thread that has none, or to a new one.
    void serve(std::function<void()> client);

    // Returns once all threads have ended.
    void finish();

private:
    bool start_thread();
    void take_clients();

    std::mutex mutex_;
    std::condition_variable has_client_;
    std::condition_variable has_ended_;
    std::deque<std::function<void()>> waiting_;
    size_t running_ = 0;
    size_t idle_ = 0;
    bool is_finishing_ = false;
};

}  // namespace specgate::mocks
