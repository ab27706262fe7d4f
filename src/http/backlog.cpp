#include "http/backlog.hpp"

#include "base/invariant.hpp"

namespace seckill::http {
namespace {

// The size of a node in an entry's list. It matters when many clients wait for the same short texts.
constexpr std::size_t bytes_per_reference = 32;

}  // namespace

void Backlog::Entry::set_buffer_bytes(std::size_t bytes) {
  if (bytes == buffer_bytes_) return;
  backlog_.bytes_ = backlog_.bytes_ - buffer_bytes_ + bytes;
  buffer_bytes_ = bytes;
  update_queue();
}

void Backlog::Entry::push(Text text) {
  if (++backlog_.holders_[text.get()] == 1) backlog_.bytes_ += text->capacity();
  backlog_.bytes_ += bytes_per_reference;
  texts_.push_back(std::move(text));
  update_queue();
}

void Backlog::Entry::pop() {
  INVARIANT(!texts_.empty());
  const auto holders = backlog_.holders_.find(texts_.front().get());
  if (--holders->second == 0) {
    backlog_.holders_.erase(holders);
    backlog_.bytes_ -= texts_.front()->capacity();
  }
  backlog_.bytes_ -= bytes_per_reference;
  texts_.pop_front();
  update_queue();
}

void Backlog::Entry::note_progress() {
  unlink();
  update_queue();
}

void Backlog::Entry::clear() {
  set_buffer_bytes(0);
  while (!texts_.empty()) pop();
}

void Backlog::Entry::update_queue() {
  if (buffer_bytes_ == 0 && texts_.empty()) {
    unlink();
  } else if (!is_linked()) {
    backlog_.queue_.push_back(*this);
  }
}

void Backlog::enforce_cap() {
  while (bytes_ > max_bytes_ && &queue_.front() != &queue_.back()) {
    if (queue_.front().evict_()) ++dropped_;
  }
}

}  // namespace seckill::http
