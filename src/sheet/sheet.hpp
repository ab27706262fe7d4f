// Splits the text of a sheet of products into rows and known columns.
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
    // The row number that a spreadsheet shows.
    std::int64_t number = 0;
    // Trimmed, for each of the sheet's columns.
    std::map<Column, std::string> cells;
  };

  std::int64_t header_row = 0;
  // As they are written in the sheet.
  std::map<Column, std::string> headers;
  std::vector<std::string> ignored_headers;
  std::vector<Row> rows;
  // Errors for the rows that could not be split into columns. Those rows are not in `rows`.
  std::vector<RowError> errors;
};

// Finds the separator and the header row, under any title rows, and leaves blank rows out. `text` is UTF-8.
Result<Sheet> read_sheet(std::string_view text);

// Removes the blanks around a cell, including the Unicode blanks that spreadsheets leave.
std::string_view trim_cell(std::string_view cell);

// The words from a header's first bracket on: "Price (unit: USD)" gives "unit" and "USD".
std::vector<std::string> words_of_note(std::string_view header);

// A sentence that lists the unknown headers, to append to an error about a missing column. Empty if every header was
// known.
std::string mention_ignored(const Sheet& sheet);

Refusal refuse_rows(std::vector<RowError> errors);

}  // namespace seckill
