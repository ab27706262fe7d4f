// The one place that says what a sheet's rows mean.
#pragma once

#include <functional>

#include "sale/state/staged_book.hpp"
#include "sheet/sheet.hpp"

namespace seckill {

BOOST_DEFINE_ENUM_CLASS(RowAction, created, updated, unchanged)

struct ImportedRow : ProductTerms {
  std::int64_t row = 0;
  RowAction action = RowAction::unchanged;
  // What the price guard has against it, even where the guard does not apply yet or was passed.
  Omitted<std::string> price_warning;
};
BOOST_DESCRIBE_STRUCT(ImportedRow, (ProductTerms), (row, action, price_warning))

struct ImportPlan {
  std::vector<ImportedRow> rows;
  Changes changes;
};

// Adds or updates by SKU, all rows or none. A column that the sheet lacks, or an optional cell that is blank, leaves
// the product's field as it is. Changes nothing itself.
Result<ImportPlan> plan_import(const StagedBook& staged, SessionId session, const Sheet& sheet, bool overridden,
                               const std::function<ProductId()>& new_id);

}  // namespace seckill
