#include "api/admin/admin_call.hpp"
#include "api/admin/catalog_views.hpp"
#include "api/routes.hpp"
#include "sale/catalog/terms.hpp"
#include "service/admin/admin_work.hpp"
#include "service/node.hpp"

namespace seckill::api {
namespace {

struct SessionsQuery : Paging {
  std::optional<ActivityId> activity_id;
};
BOOST_DESCRIBE_STRUCT(SessionsQuery, (Paging), (activity_id))

struct ProductsQuery : Paging {
  std::optional<SessionId> session_id;
};
BOOST_DESCRIBE_STRUCT(ProductsQuery, (Paging), (session_id))

struct StockChange {
  Units add = 0;
};
BOOST_DESCRIBE_STRUCT(StockChange, (), (add))

// The ids on a page, and the first of the next, from a set or from a map's keys.
template <class Id>
struct Window {
  Id after;
  std::size_t limit = 0;

  std::vector<Id> of(const auto& sorted) const {
    const Overloaded id_of{[](Id id) { return id; }, [](const auto& entry) { return entry.first; }};
    std::vector<Id> ids;
    for (auto next = sorted.upper_bound(after); next != sorted.end() && ids.size() <= limit; ++next) {
      ids.push_back(id_of(*next));
    }
    return ids;
  }
};

auto select(const Catalog& catalog, const Paging&, Window<ActivityId> window) {
  return window.of(catalog.activities());
}

auto select(const Catalog& catalog, const SessionsQuery& query, Window<SessionId> window) {
  return query.activity_id ? window.of(catalog.ids_in(*query.activity_id)) : window.of(catalog.sessions());
}

auto select(const Catalog& catalog, const ProductsQuery& query, Window<ProductId> window) {
  return query.session_id ? window.of(catalog.ids_in(*query.session_id)) : window.of(catalog.products());
}

// A form may send back the whole object as it once read it. Any other status is an attempt to set one.
void check_status(const Catalog& catalog, SessionId id, const json::Object& fields) {
  if (!fields.contains("status")) return;
  const auto status = enum_named<SessionStatus>(json::text_in(fields, "status"));
  const Session* session = catalog.find(id);
  const bool was_read = status && (status != SessionStatus::cancelled || (session && session->cancelled));
  if (was_read && fields.contains("id")) return;
  throw InvalidInput("status",
                     R"(cannot be set: pause with "enabled": false, or use a session's publish or cancel route)");
}

template <class Terms>
void apply_fields(const json::Object& fields, Terms& terms) {
  json::merge(fields, terms);
  if constexpr (std::same_as<Terms, ProductTerms>) {
    choose_price_or_rate(terms, {fields.contains("sale_price"), fields.contains("price_rate")});
  }
}

template <class Object>
class Resource {
 public:
  using ObjectId = decltype(Object::id);
  using Terms = typename Object::Terms;
  using View = ViewOf<Object>;

  explicit Resource(Node& node) : node_(node) {}

  template <class Query>
  void add_routes(Router& router, std::vector<std::string_view> required) const {
    const std::string path = fmt::format("/admin/seckill/{}", noun<Object>);
    router.get(path, Role::admin, [*this](Call& call) { list(call, call.query<Query>()); });
    router.post(path, Role::admin, [*this, required = std::move(required)](Call& call) { create(call, required); });
    router.get(path + "/{id}", Role::admin, [*this](Call& call) { get(call); });
    router.put(path + "/{id}", Role::admin, [*this](Call& call) { update(call); });
    router.add("DELETE", path + "/{id}", Role::admin, [*this](Call& call) { remove(call); });
  }

  // Replies with the object that a change has left.
  Admin::Done<Object> show(Call& call, int status = 200) const {
    auto view = [*this](ObjectId id) {
      return node_.stores.ledger.read([&](const Book& book) { return find(book, id); });
    };
    return reply<ObjectId>(call.responder, view, status);
  }

 private:
  Result<View> find(const Book& book, ObjectId id) const {
    const Object* object = book.catalog().find(id);
    if (!object) return no_such<Object>();
    return view_of(book.catalog(), *object, node_.stores.clock.now());
  }

  template <class Query>
  void list(Call& call, const Query& query) const {
    const Window<ObjectId> window{query.template cursor_key<ObjectId>().value_or(ObjectId()), query.size()};
    auto look = [*this, query, window](const Book& book) {
      std::vector<View> views;
      for (const ObjectId id : select(book.catalog(), query, window)) views.push_back(*find(book, id));
      return make_page(std::move(views), window.limit, [](const View& view) { return view.id.text(); });
    };
    node_.stores.read_current<Page<View>>(std::move(look), reply<Page<View>>(call.responder));
  }

  void get(Call& call) const {
    node_.stores.read_current<View>([*this, id = call.id<ObjectId>()](const Book& book) { return find(book, id); },
                                    reply<View>(call.responder));
  }

  void create(Call& call, const std::vector<std::string_view>& required) const {
    AdminCall write(call);
    Terms terms;
    apply_fields(write.body, terms);
    for (const std::string_view field : required) {
      if (!write.body.contains(field)) throw InvalidInput(std::string(field), "is required");
    }
    node_.admin.create<Object>(std::move(terms), std::move(write.intent), show(call, 201));
  }

  void update(Call& call) const {
    AdminCall write(call);
    if (write.body.contains("id") && json::text_in(write.body, "id") != call.placeholder) {
      throw InvalidInput("id", fmt::format("is that of another {} than the address names", noun<Object>));
    }
    node_.stores.ledger.read([&](const Book& book) { check_status(book.catalog(), call.id<SessionId>(), write.body); });
    using namespace boost::describe;
    boost::mp11::mp_for_each<describe_members<View, mod_public>>([&](auto shown) { write.body.erase(shown.name); });
    // A dry run, so that what cannot be read is refused here and not inside the commit.
    Terms scratch;
    apply_fields(write.body, scratch);
    node_.admin.update<Object>(
        call.id<ObjectId>(), [fields = std::move(write.body)](Terms& terms) { apply_fields(fields, terms); },
        std::move(write.intent), show(call));
  }

  void remove(Call& call) const {
    AdminCall write(call);
    write.require_empty();
    auto describe = [&clock = node_.stores.clock](const Catalog& catalog, const Object& object) {
      return RawJson{json::text_of(view_of(catalog, object, clock.now()))};
    };
    node_.admin.remove<Object>(call.id<ObjectId>(), describe, std::move(write.intent), reply<RawJson>(call.responder));
  }

  Node& node_;
};

}  // namespace

void add_catalog_routes(Router& router, Node& node) {
  const Resource<Session> sessions(node);
  const Resource<Product> products(node);
  Resource<Activity>(node).add_routes<Paging>(router, {"title"});
  sessions.add_routes<SessionsQuery>(router, {"activity_id", "starts_at", "ends_at"});
  products.add_routes<ProductsQuery>(router, {"session_id", "sku", "title", "original_price", "stock"});

  const auto session_step = [&node, sessions](auto step) {
    return [&node, sessions, step](Call& call) {
      AdminCall write(call);
      write.require_empty();
      (node.admin.*step)(call.id<SessionId>(), std::move(write.intent), sessions.show(call));
    };
  };
  router.post("/admin/seckill/session/{id}/publish", Role::admin, session_step(&Admin::publish));
  router.post("/admin/seckill/session/{id}/cancel", Role::admin, session_step(&Admin::cancel));
  router.post("/admin/seckill/session/{id}/settle", Role::admin, [&node](Call& call) {
    AdminCall write(call);
    write.require_empty();
    node.admin.settle(call.id<SessionId>(), std::move(write.intent), reply<Settlement>(call.responder));
  });
  router.post("/admin/seckill/product/{id}/stock", Role::admin, [&node, products](Call& call) {
    AdminCall write(call);
    const Units units = write.read<StockChange>().add;
    node.admin.add_stock(call.id<ProductId>(), units, std::move(write.intent), products.show(call));
  });
}

}  // namespace seckill::api
