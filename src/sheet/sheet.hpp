// A sheet of products as it was saved, reduced to its rows and the columns that we know.
#pragma once

#include <array>
#include <map>

#include "sale/values/problem.hpp"

namespace seckill {

// In the order of the product's fields of the same names.
BOOST_DEFINE_ENUM_CLASS(Column, sku, title, original_price, sale_price, price_rate, stock, shop_product_id, image_url,
                        limit_per_buyer, sort_order, enabled)

struct Sheet {
  struct Row {
    // As a spreadsheet shows it.
    std::int64_t number = 0;
    // Trimmed, for each of the sheet's columns.
    std::map<Column, std::string> cells;
  };

  std::int64_t header_row = 0;
  // As they are written in the sheet.
  std::map<Column, std::string> headers;
  std::vector<std::string> ignored_headers;
  std::vector<Row> rows;
  // Of rows that could not be laid out, and are not in `rows`.
  std::vector<RowError> errors;
};

// Finds the separator and the header row, under any title rows, and leaves blank rows out. `text` is UTF-8.
Result<Sheet> read_sheet(std::string_view text);

// Without the blanks around it, of every kind that spreadsheets leave.
std::string_view trim_cell(std::string_view cell);

// The words from a header's first bracket on: "Price (unit: USD)" gives "unit" and "USD".
std::vector<std::string> words_of_note(std::string_view header);

// A sentence to follow the complaint that a column is missing. Empty if every header was known.
std::string mention_ignored(const Sheet& sheet);

Refusal refuse_rows(std::vector<RowError> errors);

}  // namespace seckill
