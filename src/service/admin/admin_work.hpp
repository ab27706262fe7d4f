// The frame that every admin change runs in.
#pragma once

#include "sale/catalog/editor.hpp"
#include "service/admin/admin.hpp"

namespace seckill {

template <class Object>
constexpr std::string_view noun = std::same_as<Object, Activity>  ? "activity"
                                  : std::same_as<Object, Session> ? "session"
                                                                  : "product";

template <class Object>
Refusal no_such() {
  return refuse(Code::not_found, fmt::format("There is no such {}.", noun<Object>));
}

class AdminWork {
 public:
  AdminWork(Transaction& within, const Intent& intent)
      : transaction(within),
        staged(within.staged),
        catalog(staged.catalog()),
        editor(staged, intent.override_reason.has_value()),
        intent_(intent) {}

  Transaction& transaction;
  StagedBook& staged;
  const Catalog& catalog;
  Editor editor;

  // What an earlier request with this key made, nothing if there was none, or `key_reused`.
  Result<std::vector<std::int64_t>> find_repeat() const;
  void keep_key(std::vector<std::int64_t> objects) const;

  // Call once the change is known to happen.
  void log(std::string action, std::string object_id, RawJson changes = {"{}"}) const;

 private:
  const Intent& intent_;
};

template <class T, class Work>
void run_admin_work(Stores& stores, Intent intent, Work work, Callback<Result<T>> done) {
  auto run = [intent = std::move(intent), work = std::move(work)](Transaction& transaction) mutable -> Result<T> {
    AdminWork frame(transaction, intent);
    return work(frame);
  };
  stores.writer.submit<T>({.own_commit = true}, std::move(run), std::move(done));
}

}  // namespace seckill
