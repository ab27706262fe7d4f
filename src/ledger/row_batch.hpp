#pragma once

#include "base/record.hpp"
#include "ledger/sql.hpp"

namespace seckill {

// Rows of integers followed by records, gathered to be written together.
class RowBatch {
 public:
  template <class... Objects>
  void add(std::initializer_list<std::int64_t> integers, const Objects&... objects) {
    columns_ = integers.size() + sizeof...(objects);
    values_.insert(values_.end(), integers.begin(), integers.end());
    (add_record(objects), ...);
  }

  void write(sql::Connection& sql, std::string_view head) {
    if (ends_.empty()) return;
    std::size_t start = 0;
    for (const auto& [place, end] : ends_) {
      values_[place] = std::string_view(records_).substr(start, end - start);
      start = end;
    }
    sql.write_rows(head, columns_, values_);
  }

 private:
  void add_record(const auto& object) {
    record::append(records_, object);
    ends_.emplace_back(values_.size(), records_.size());
    values_.emplace_back();
  }

  std::size_t columns_ = 0;
  sql::Values values_;
  std::string records_;
  // For each record, its place among the values and where it ends.
  std::vector<std::pair<std::size_t, std::size_t>> ends_;
};

}  // namespace seckill
