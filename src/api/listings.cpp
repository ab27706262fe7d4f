#include "api/listings.hpp"

#include <algorithm>

#include "base/json_writer.hpp"
#include "base/page.hpp"
#include "sale/currency.hpp"

namespace seckill::api {
namespace {

struct ListedSession {
  SessionId id;
  ActivityId activity_id;
  std::string_view activity_title;
  std::optional<std::string_view> title;
  SessionStatus status;
  bool paused = false;
  Instant starts_at;
  Instant ends_at;
  std::string_view time_zone;
  Entry entry;
  Limit limit_per_buyer;
  int currency_digits = 0;
};
BOOST_DESCRIBE_STRUCT(ListedSession, (),
                      (id, activity_id, activity_title, title, status, paused, starts_at, ends_at, time_zone, entry,
                       limit_per_buyer, currency_digits))

struct ListedProduct {
  SessionId session_id;
  std::string_view sku;
  std::optional<std::string_view> shop_product_id;
  std::string_view title;
  std::optional<std::string_view> image_url;
  Money original_price;
  Money sale_price;
  std::string_view currency;
  Units stock = 0;
  Units available = 0;
  Limit limit_per_buyer;
  std::string_view status;
  Omitted<bool> may_return;
};
BOOST_DESCRIBE_STRUCT(ListedProduct, (),
                      (session_id, sku, shop_product_id, title, image_url, original_price, sale_price, currency, stock,
                       available, limit_per_buyer, status, may_return))

struct Board {
  std::int64_t serving = 0;
  std::int64_t waiting = 0;
  std::int64_t open_turns = 0;
  std::int64_t admit_per_second = 0;
  SessionStatus status = SessionStatus::pending;
  bool paused = false;
  Units available = 0;
  bool may_return = false;
  std::string seed_commitment;
  std::optional<std::string> seed;
};
BOOST_DESCRIBE_STRUCT(Board, (),
                      (serving, waiting, open_turns, admit_per_second, status, paused, available, may_return,
                       seed_commitment, seed))

Board board_of(const Book& book, const Session& session, Instant now) {
  const Catalog& catalog = book.catalog();
  const SessionStock& stock = catalog.stock_of(session.id);
  Board board{.admit_per_second = session.admit_per_second,
              .status = catalog.public_status_at(session, now),
              .paused = catalog.is_paused(session),
              .available = stock.buyable,
              .may_return = stock.held > 0,
              .seed_commitment = crypto::hex(crypto::sha256(session.seed))};
  if (session.archived || book.line(session.id).opened()) board.seed = crypto::hex(session.seed);
  if (session.archived) return board;
  const WaitingLine& line = book.line(session.id);
  board.serving = line.latest_turns().through;
  board.waiting = line.waiting();
  board.open_turns = line.open_turns(now);
  return board;
}

ListedSession show(const Catalog& catalog, const Session& session, Instant now) {
  const Activity& activity = catalog.activity_of(session);
  return {session.id,
          activity.id,
          activity.title,
          session.title,
          catalog.status_at(session, now),
          catalog.is_paused(session),
          session.starts_at,
          session.ends_at,
          activity.time_zone,
          session.entry,
          session.limit_per_buyer,
          minor_digits(activity.currency)};
}

std::string_view status_of(const Catalog& catalog, const Product& product, Instant now) {
  const Session& session = catalog.session_of(product);
  if (session.over_at(now)) return "ended";
  if (catalog.is_paused(session) || !product.enabled) return "paused";
  if (now < session.starts_at) return "pending";
  return product.level.available() > 0 ? "active" : "sold_out";
}

ListedProduct show(const Catalog& catalog, const Product& product, Instant now) {
  const std::string_view status = status_of(catalog, product, now);
  return {product.session_id,
          product.sku,
          product.shop_product_id,
          product.title,
          product.image_url,
          product.original_price,
          *product.sale_price,
          catalog.activity_of(catalog.session_of(product)).currency,
          product.stock,
          product.level.available(),
          product.limit_per_buyer,
          status,
          status == "sold_out" ? Omitted<bool>(product.level.held > 0) : Omitted<bool>()};
}

std::string render_page(const auto& all, const ListingQuery& query, auto show_entry) {
  Page<decltype(show_entry(*all.begin()))> page;
  auto entry = std::next(all.begin(), std::min<std::size_t>(query.offset, all.size()));
  for (; entry != all.end() && page.items.size() < query.limit; ++entry) page.items.push_back(show_entry(*entry));
  if (entry != all.end()) page.next = std::to_string(query.offset + query.limit);
  return json::text_of(page);
}

std::string render_body(const Catalog& catalog, const std::vector<const Session*>& sessions, const ListingQuery& query,
                        Instant now) {
  const auto show_object = [&](const auto* object) { return show(catalog, *object, now); };
  if (query.sku) {
    std::vector<const Product*> products;
    for (const Session* session : sessions) {
      if (const Product* product = catalog.find(session->id, *query.sku)) products.push_back(product);
    }
    return render_page(products, query, show_object);
  }
  if (!query.session) return render_page(sessions, query, show_object);
  return render_page(catalog.display_order_of(*query.session), query,
                     [&](const auto& place) { return show_object(catalog.find(place.second)); });
}

}  // namespace

Result<Listing> render_listing(const Book& book, const ListingQuery& query, Instant now) {
  const Catalog& catalog = book.catalog();
  std::vector<const Session*> sessions;
  if (query.session) {
    sessions.push_back(catalog.find_published(*query.session));
    if (!sessions.front()) return no_published_session();
  } else {
    sessions = catalog.live_sessions();
    std::erase_if(sessions, [&](const Session* session) { return session->over_at(now); });
    std::ranges::stable_sort(sessions, {}, &Session::starts_at);
  }
  // Turns lapse without a commit.
  if (query.board) return Listing{json::text_of(board_of(book, *sessions.front(), now)), now + 250ms};
  Listing listing{render_body(catalog, sessions, query, now)};
  for (const Session* session : sessions) {
    for (const Instant change : {session->starts_at, session->ends_at}) {
      if (change > now) listing.good_until = std::min(listing.good_until, change);
    }
  }
  return listing;
}

}  // namespace seckill::api
