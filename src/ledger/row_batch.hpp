#pragma once

#include "base/record.hpp"
#include "ledger/sql.hpp"

namespace seckill {

// Rows of integers followed by a record, gathered to be written together.
class RowBatch {
 public:
  template <class Object>
  void add(std::initializer_list<std::int64_t> integers, const Object& object) {
    columns_ = integers.size() + 1;
    values_.insert(values_.end(), integers.begin(), integers.end());
    values_.emplace_back();
    record::append(records_, object);
    ends_.push_back(records_.size());
  }

  void write(sql::Connection& sql, std::string_view head) {
    if (ends_.empty()) return;
    std::size_t start = 0;
    for (std::size_t row = 0; row < ends_.size(); start = ends_[row++]) {
      values_[(row + 1) * columns_ - 1] = std::string_view(records_).substr(start, ends_[row] - start);
    }
    sql.write_rows(head, columns_, values_);
  }

 private:
  std::size_t columns_ = 0;
  sql::Values values_;
  std::string records_;
  std::vector<std::size_t> ends_;
};

}  // namespace seckill
