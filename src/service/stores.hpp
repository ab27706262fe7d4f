#pragma once

#include "ledger/readers.hpp"
#include "ledger/writer.hpp"
#include "service/outage_grace.hpp"

namespace seckill {

// What every service works with.
struct Stores {
  Stores(sql::Database& database, const Clock& time) : clock(time), ledger(database, time), readers(database) {}

  const Clock& clock;
  Ledger ledger;
  Writer writer{ledger};
  Readers readers;
  IdSource ids{ledger.node_number()};
  OutageGrace grace;

  // Looks at the book once it shows every commit that ended before this call, on whichever node.
  template <class T>
  void read_current(std::move_only_function<Result<T>(const Book&)> look, Callback<Result<T>> done) {
    writer.after_catch_up([this, look = std::move(look), done = std::move(done)](bool caught_up) mutable {
      done(caught_up ? ledger.read(look) : refuse(Code::busy));
    });
  }
};

}  // namespace seckill
