// What buyers are shown of the catalog.
#pragma once

#include "sale/book.hpp"
#include "sale/problem.hpp"

namespace seckill::api {

struct ListingQuery {
  // With neither of these, the listing is of sessions.
  std::optional<SessionId> session;
  std::optional<std::string> sku;
  std::size_t offset = 0;
  std::size_t limit = 0;
  // The board of the session's waiting line, in place of its products.
  bool board = false;

  auto operator<=>(const ListingQuery&) const = default;
};

struct Listing {
  std::string body;
  // When the clock alone will change it.
  Instant good_until = Instant::max();
};

Result<Listing> render_listing(const Book& book, const ListingQuery& query, Instant now);

}  // namespace seckill::api
