#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <ranges>
#include <regex>

#include "sale/catalog/editor.hpp"
#include "sheet/csv.hpp"

namespace seckill {
namespace {

using Cells = std::vector<std::string>;
using ColumnIndexes = std::map<Column, std::size_t>;

constexpr std::int64_t max_title_rows = 50;
constexpr std::size_t max_columns = 256;
constexpr std::size_t max_errors = 1000;
constexpr const char* stray_quote =
    "A quotation mark opens a cell here, and none closes it at the cell's end. Remove it, or quote the whole cell and "
    "double the marks inside.";

bool is_filled(const std::string& cell) { return !trim_cell(cell).empty(); }

std::size_t start_of_note(std::string_view header) {
  return std::min({header.find('('), header.find("（"), header.size()});
}

// "Sale Price (CNY) *" is "saleprice".
std::string header_key(std::string_view header) {
  std::string key(trim_cell(header.substr(0, start_of_note(header))));
  for (const char* filler : {"\u00a0", "\u3000"}) boost::erase_all(key, filler);
  std::erase_if(key, [](char byte) { return std::string_view(" \t\r\n_-*:").contains(byte); });
  std::ranges::transform(key, key.begin(), [](unsigned char byte) { return std::tolower(byte); });
  return key;
}

std::optional<Column> column_named(std::string_view header) {
  using enum Column;
  static const auto columns = [] {
    std::map<std::string, Column> known{
        {"商品编码", sku},          {"商品名称", title},           {"原价", original_price},
        {"秒杀价", sale_price},     {"折扣", price_rate},          {"库存", stock},
        {"秒杀库存", stock},        {"商品id", shop_product_id},   {"图片", image_url},
        {"限购", limit_per_buyer},  {"限购数量", limit_per_buyer}, {"每人限购", limit_per_buyer},
        {"limit", limit_per_buyer}, {"排序", sort_order},          {"启用", enabled}};
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Column>>(
        [&](auto column) { known[header_key(column.name)] = column.value; });
    return known;
  }();
  const Column* column = lookup(columns, header_key(header));
  return column ? std::optional(*column) : std::nullopt;
}

struct Layout {
  char separator = ',';
  std::int64_t header_row = 0;
  Cells headers;
  std::ptrdiff_t known = 0;
};

// Finds the header row: the row near the top that names the most known columns, trying each separator.
Layout find_layout(std::string_view text) {
  Layout best;
  for (const char separator : {',', '\t', ';', '|'}) {
    std::int64_t row = 0;
    read_csv(text, separator, max_columns, [&](const Cells& cells) {
      ++row;
      const auto known = std::ranges::count_if(cells, [](const auto& cell) { return column_named(cell).has_value(); });
      if (known > best.known) best = {separator, row, cells, known};
      return row <= max_title_rows;
    });
  }
  return best;
}

// The fewest cells in a data row. This can exceed the header's, because some programs end every row except the header
// with a separator.
std::size_t narrowest_row(std::string_view text, const Layout& layout) {
  std::size_t narrowest = max_columns;
  std::int64_t row = 0;
  read_csv(text, layout.separator, max_columns, [&](const Cells& cells) {
    if (++row > layout.header_row && std::ranges::any_of(cells, is_filled))
      narrowest = std::min(narrowest, cells.size());
    return narrowest > layout.headers.size();
  });
  return narrowest;
}

// Whether two adjacent cells could be the halves of an unquoted 1,299 or 19,90.
bool has_split_number(const Cells& cells) {
  static const std::regex number(R"([^\w.]*(\d{1,3},\d{3}(\.\d+)?|\d+,\d\d)[^\w.]*)");
  constexpr std::size_t longest_number = 30;
  return std::ranges::adjacent_find(cells, [](const std::string& left, const std::string& right) {
           return left.size() + right.size() <= longest_number && std::regex_match(left + ',' + right, number);
         }) != cells.end();
}

// Whether an unquoted separator, as in 1,299, has shifted the row's cells to the right. The extra cell at the end may
// be blank, so checking that cell is not enough.
bool is_shifted(const Cells& cells, const Layout& layout, std::size_t usual_width, std::size_t named_width) {
  if (std::ranges::any_of(cells | std::views::drop(named_width), is_filled)) return true;
  if (cells.size() > usual_width && is_filled(cells[named_width - 1])) return true;
  return cells.size() > layout.headers.size() && layout.separator == ',' && has_split_number(cells);
}

bool reads_as_product(const Cells& line, const ColumnIndexes& indexes) {
  return std::ranges::all_of(
      std::array{Column::sku, Column::title, Column::original_price, Column::sale_price, Column::stock},
      [&](Column column) {
        const std::size_t* index = lookup(indexes, column);
        if (!index || (column == Column::sale_price && indexes.contains(Column::price_rate))) return true;
        if (*index >= line.size()) return false;
        return column == Column::sku || column == Column::title ||
               line[*index].find_first_of("0123456789") != std::string::npos;
      });
}

// Whether stray quotation marks have merged several rows into this one. Two stray marks make everything between them
// one valid cell. Unlike a wrapped cell, the result has several lines that each look like a product.
bool has_merged_rows(const Cells& cells, char separator, const ColumnIndexes& indexes) {
  int products = 0;
  Cells line;
  for (const std::string& cell : cells) {
    const bool wrapped = cell.find_first_of("\r\n") != std::string::npos;
    line.push_back(wrapped ? "" : cell);
    if (!wrapped) continue;
    for (const char byte : cell) {
      if (byte == '\r' || byte == '\n') {
        if (reads_as_product(line, indexes)) ++products;
        line = Cells(1);
      } else if (byte == separator && line.size() <= max_columns) {
        line.emplace_back();
      } else {
        line.back() += byte;
      }
    }
  }
  if (reads_as_product(line, indexes)) ++products;
  return products > 1;
}

Result<> read_headers(const Layout& layout, Sheet& sheet, ColumnIndexes& indexes) {
  sheet.header_row = layout.header_row;
  for (std::size_t index = 0; index < layout.headers.size(); ++index) {
    const std::string header(trim_cell(layout.headers[index]));
    const auto column = column_named(header);
    if (!column) {
      if (!header.empty()) sheet.ignored_headers.push_back(header);
    } else if (indexes.emplace(*column, index).second) {
      sheet.headers[*column] = header;
    } else {
      return refuse_rows({{sheet.header_row, header, fmt::format("Two columns give {}: keep one.", name_of(*column))}});
    }
  }
  if (indexes.contains(Column::sku) && indexes.size() > 1) return {};
  return refuse_rows({{std::max<std::int64_t>(1, sheet.header_row), "sku",
                       "No header row was found. It needs sku (商品编码) and columns such as title, original_price, "
                       "sale_price and stock, parted by commas, semicolons, tabs or |." +
                           mention_ignored(sheet)}});
}

}  // namespace

std::string_view trim_cell(std::string_view cell) {
  constexpr std::array<std::string_view, 4> blanks{"\u00a0", "\u3000", "\u200b", "\ufeff"};
  for (std::size_t size = 0; size != cell.size();) {
    size = cell.size();
    cell = trim(cell);
    for (const std::string_view blank : blanks) {
      if (cell.starts_with(blank)) cell.remove_prefix(blank.size());
      if (cell.ends_with(blank)) cell.remove_suffix(blank.size());
    }
  }
  return cell;
}

std::vector<std::string> words_of_note(std::string_view header) {
  std::string note(header.substr(start_of_note(header)));
  for (const char* gap :
       {"(", ")", "（", "）", ":", "：", ",", "，", "/", ".", "*", "\t", "\r", "\n", "\u00a0", "\u3000"}) {
    boost::replace_all(note, gap, " ");
  }
  std::vector<std::string> words;
  for (const auto word : std::views::split(note, ' ')) {
    if (!word.empty()) words.emplace_back(word.begin(), word.end());
  }
  return words;
}

std::string mention_ignored(const Sheet& sheet) {
  if (sheet.ignored_headers.empty()) return "";
  return fmt::format(" These headers are not known: {}.", fmt::join(sheet.ignored_headers, ", "));
}

Refusal refuse_rows(std::vector<RowError> errors) {
  std::ranges::stable_sort(errors, {}, &RowError::row);
  std::string detail = fmt::format("Nothing was imported. Errors: {}.", errors.size());
  errors.resize(std::min(errors.size(), max_errors));
  return refuse({.code = Code::invalid_rows, .detail = std::move(detail), .errors = std::move(errors)});
}

Result<Sheet> read_sheet(std::string_view text) {
  if (text.starts_with("\ufeff")) text.remove_prefix(std::string_view("\ufeff").size());
  const Layout layout = find_layout(text);
  Sheet sheet;
  ColumnIndexes indexes;
  TRY(read_headers(layout, sheet, indexes));
  std::size_t width = layout.headers.size();
  while (trim_cell(layout.headers[width - 1]).empty()) --width;
  const std::size_t usual_width = std::max(layout.headers.size(), narrowest_row(text, layout));

  std::int64_t number = 0;
  const bool whole = read_csv(text, layout.separator, max_columns + 1, [&](Cells& cells) {
    if (++number <= sheet.header_row || std::ranges::none_of(cells, is_filled)) return true;
    cells.resize(std::max(cells.size(), width));
    if (has_merged_rows(cells, layout.separator, indexes)) {
      sheet.errors.push_back({number, std::nullopt, stray_quote});
    } else if (is_shifted(cells, layout, usual_width, width)) {
      sheet.errors.push_back(
          {number, std::nullopt, "This row has more cells than the header. Is a separator in a cell without quotes?"});
    } else if (cells != layout.headers) {
      Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{number});
      for (const auto& [column, index] : indexes) row.cells[column] = trim_cell(cells[index]);
    }
    return sheet.rows.size() + sheet.errors.size() <= max_products_per_session;
  });
  if (sheet.rows.size() + sheet.errors.size() > max_products_per_session) {
    return refuse(Code::too_large, fmt::format("A sheet may have at most {} rows.", max_products_per_session));
  }
  if (!whole) sheet.errors.push_back({number + 1, std::nullopt, stray_quote});
  if (sheet.rows.empty() && sheet.errors.empty()) {
    return refuse_rows({{sheet.header_row + 1, std::nullopt, "There are no rows under the header."}});
  }
  return sheet;
}

}  // namespace seckill
