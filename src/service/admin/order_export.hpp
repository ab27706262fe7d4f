#pragma once

#include "service/stores.hpp"

namespace seckill {

// Reads a session's orders as text, oldest first, one part at a time. Rejected orders are left out.
// Copies of this object share one position.
class OrderExport {
 public:
  // Appends the text of one order. It runs on a reader's thread.
  using Format = std::function<void(std::string& out, const Order& order)>;

  OrderExport(Stores& stores, SessionId session, Format format);

  // The part is empty only at the end. Wait for one part before asking for the next.
  void read_next_part(Callback<Result<std::string>> done) const;

 private:
  struct Cursor;

  Stores& stores_;
  std::shared_ptr<Cursor> cursor_;
};

}  // namespace seckill
