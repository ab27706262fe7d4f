#pragma once

#include <atomic>
#include <boost/intrusive/list.hpp>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <unordered_map>

namespace seckill::http {

// Caps the memory that one network thread uses for slow clients. Over the cap, it evicts the clients that have gone
// longest without progress. Only `dropped` may be called from another thread.
class Backlog {
 public:
  using Text = std::shared_ptr<const std::string>;

  // What is kept for one client. It is in the backlog's queue whenever it holds anything.
  class Entry : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
   public:
    // `evict` clears the entry and returns true, or notes progress and returns false. It must not destroy the entry.
    Entry(Backlog& backlog, std::function<bool()> evict) : backlog_(backlog), evict_(std::move(evict)) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { clear(); }

    // Sets the size of the client's own buffers, which exclude the shared texts.
    void set_buffer_bytes(std::size_t bytes);

    // A text counts once, however many entries hold it.
    void push(Text text);
    void pop();
    const std::list<Text>& texts() const { return texts_; }

    // Moves it to the end of the queue.
    void note_progress();
    void clear();

   private:
    friend Backlog;
    void update_queue();

    Backlog& backlog_;
    std::function<bool()> evict_;
    std::size_t buffer_bytes_ = 0;
    std::list<Text> texts_;
  };

  explicit Backlog(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  // Evicts until the rest fits. The last entry stays, so one answer that is larger than the cap can still be sent.
  void enforce_cap();

  // The number of clients evicted so far.
  std::uint64_t dropped() const { return dropped_; }

 private:
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  // The one that has gone longest without progress is first.
  boost::intrusive::list<Entry, boost::intrusive::constant_time_size<false>> queue_;
  std::unordered_map<const std::string*, std::size_t> holders_;
  std::atomic<std::uint64_t> dropped_{0};
};

}  // namespace seckill::http
