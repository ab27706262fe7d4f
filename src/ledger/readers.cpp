#include "ledger/readers.hpp"

#include "base/log.hpp"

namespace seckill {
namespace {

constexpr std::array<std::size_t, 3> max_waiting_by_kind{20'000, 2'000, 16};

// After a failure, those queued behind it are told at once rather than each after its own timeout.
constexpr Duration rest_after_failure = 100ms;

}  // namespace

Readers::Readers(sql::Database& database) {
  for (std::size_t kind = 0; kind < readers_.size(); ++kind) {
    readers_.at(kind) = std::make_unique<Reader>(database.connect(sql::Access::read), max_waiting_by_kind.at(kind));
  }
}

void Readers::stop() {
  for (const auto& reader : readers_) reader->worker.stop();
}

Readers::Reader::Reader(std::unique_ptr<sql::Connection> opened, std::size_t max_waiting)
    : connection(std::move(opened)), waiting(max_waiting) {
  worker.start("reader");
}

void Readers::Reader::attempt(const std::function<void(sql::Connection&)>& query) {
  if (Stopwatch::now() < retry_at) return;
  for (const bool last_try : {false, true}) {
    try {
      return query(*connection);
    } catch (const std::exception& fault) {
      if (last_try) log::error("reading the ledger failed: {}", fault.what());
    }
  }
  retry_at = Stopwatch::now() + rest_after_failure;
}

}  // namespace seckill
