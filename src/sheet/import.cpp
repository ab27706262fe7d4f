#include "sheet/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <regex>

#include "sale/catalog/editor.hpp"
#include "sale/catalog/terms.hpp"
#include "sale/values/currency.hpp"
#include "sheet/amounts.hpp"

namespace seckill {
namespace {

constexpr std::array required_columns{Column::sku, Column::title, Column::original_price, Column::stock};

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

Reading<std::string> read_code(const std::string& text) {
  static const std::regex scientific(R"(\d([.,]\d+)?[Ee]\+\d+)");
  constexpr std::size_t longest_number = 30;
  if (text.size() <= longest_number && text.contains('+') && std::regex_match(text, scientific)) {
    return std::unexpected(
        "was damaged: the spreadsheet turned it into a rounded number. Format the column as text and enter it again");
  }
  // This is the form in which the console writes a workbook's date cells.
  static const std::regex date(R"(\d{4}-\d\d-\d\dT[\d:.]{12}Z)");
  if (text.size() <= longest_number && text.ends_with('Z') && std::regex_match(text, date)) {
    return std::unexpected(
        "was damaged: the spreadsheet turned it into a date. Format the column as text and enter it again");
  }
  // Some exports write ="0017" to keep the zeros.
  if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"')) return text.substr(2, text.size() - 3);
  return text;
}

// A title is one line, though its cell may be wrapped.
Reading<std::string> read_title(std::string text) {
  for (const char* gap : {"\r\n", "\r", "\n", "\t", "\u00a0"}) boost::replace_all(text, gap, " ");
  return text;
}

Reading<Limit> read_limit(const std::string& text) {
  if (is_one_of(text, {"none", "no limit", "unlimited", "不限", "不限购"})) return Limit();
  const auto count = read_count(text);
  if (count == 0) return std::unexpected("is ambiguous: write none (不限) for no limit");
  if (!count) return std::unexpected(count.error());
  return *count;
}

Reading<std::int64_t> read_signed(std::string_view text) {
  if (!text.starts_with('-')) return read_count(text);
  const auto count = read_count(text.substr(1));
  return count ? Reading<std::int64_t>(-*count) : count;
}

Reading<bool> read_flag(const std::string& text) {
  if (is_one_of(text, {"true", "yes", "y", "1", "是"})) return true;
  if (is_one_of(text, {"false", "no", "n", "0", "否"})) return false;
  return std::unexpected("must be yes or no");
}

// Returns an error message, or nothing on success.
std::optional<std::string> read_cell(Column column, const std::string& text, std::string_view currency,
                                     ProductTerms& terms) {
  if (is_one_of(text, {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"})) {
    return "is a formula's error: correct the formula";
  }
  const auto set = [](auto& field, auto reading) -> std::optional<std::string> {
    if (!reading) return std::move(reading.error());
    field = std::move(*reading);
    return std::nullopt;
  };
  switch (column) {
      // clang-format off
    case Column::sku:             return set(terms.sku, read_code(text));
    case Column::title:           return set(terms.title, read_title(text));
    case Column::original_price:  return set(terms.original_price, read_money(text, currency));
    case Column::sale_price:      return set(terms.sale_price, read_money(text, currency));
    case Column::price_rate:      return set(terms.price_rate, read_rate(text));
    case Column::stock:           return set(terms.stock, read_count(text));
    case Column::shop_product_id: return set(terms.shop_product_id, read_code(text));
    case Column::image_url:       return set(terms.image_url, Reading<std::string>(text));
    case Column::limit_per_buyer: return set(terms.limit_per_buyer, read_limit(text));
    case Column::sort_order:      return set(terms.sort_order, read_signed(text));
    case Column::enabled:         return set(terms.enabled, read_flag(text));
      // clang-format on
  }
  return std::nullopt;
}

// Returns an error message if the note in a header may change what the column's numbers mean.
std::optional<std::string> check_note(Column column, std::string_view header, std::string_view currency) {
  const bool is_price = column == Column::original_price || column == Column::sale_price;
  const bool is_count = column == Column::stock || column == Column::limit_per_buyer;
  if (!is_price && !is_count && column != Column::price_rate) return std::nullopt;
  const auto is_harmless = [&](std::string_view word) {
    if (is_one_of(word, {"required", "optional", "in", "per", "unit", "必填", "选填", "可选", "单位"})) return true;
    if (is_count) return is_one_of(word, {"units", "pcs", "pieces", "buyer", "件", "个", "台", "份", "人", "每人"});
    return is_price &&
           (names_currency(word, currency) || is_one_of(word, {"with", "incl", "tax", "vat", "含税", "件"}));
  };
  if (std::ranges::all_of(words_of_note(header), is_harmless)) return std::nullopt;
  std::string expected = "the share that is paid";
  if (is_price) expected = fmt::format("prices in major units of {}", currency);
  if (is_count) expected = "single units";
  return fmt::format("The note in this header may change what its numbers mean. Remove it, and give {}.", expected);
}

class Importer {
 public:
  Importer(const StagedBook& staged, const Session& session, const Sheet& sheet, bool overridden)
      : scratch_(staged.book(), staged.now()),
        session_(session),
        sheet_(sheet),
        editor_(scratch_, overridden),
        errors_(sheet.errors) {
    for (const auto& [column, header] : sheet.headers) {
      if (auto complaint = check_note(column, header, currency())) add_error(sheet.header_row, column, *complaint);
    }
    for (const Product* product : staged.catalog().products_of(session.id)) {
      if (const std::string_view bare = trim_cell(product->sku); bare != product->sku) padded_skus_.insert(bare);
    }
  }

  void add_row(const Sheet::Row& row, const std::function<ProductId()>& new_id) {
    const std::string sku = read_code(row.cells.at(Column::sku)).value_or("");
    const Product* before = scratch_.catalog().find(session_.id, sku);
    Product product = before ? *before : Product{{.session_id = session_.id}, new_id()};
    const std::size_t errors_before = errors_.size();
    if (!sku.empty()) check_unique(row, sku);
    if (!sku.empty() && padded_skus_.contains(sku)) {
      add_error(
          row.number, Column::sku,
          "The session has this SKU with spaces around it, which a sheet cannot show: edit that product by hand.");
    }
    read_row(row, product, before == nullptr);
    if (errors_.size() > errors_before || (!before && !missing_.empty())) return;

    const std::size_t changes_before = scratch_.changes().size();
    if (Result<> saved = editor_.save(product); !saved) {
      record_refusal(row, std::move(saved.error()));
      return;
    }
    const bool changed = scratch_.changes().size() > changes_before;
    const Product& after = changed ? std::get<Product>(scratch_.changes().back()) : *before;
    RowAction action = RowAction::created;
    if (before) action = changed ? RowAction::updated : RowAction::unchanged;
    plan_.rows.push_back({after, row.number, action});
    const auto finding = inspect_price(scratch_.catalog(), session_, after);
    if (finding) plan_.rows.back().price_warning = finding->detail;
  }

  Result<ImportPlan> finish() {
    if (!errors_.empty()) return refuse_rows(std::move(errors_));
    if (!findings_.empty())
      return refuse({.code = locked_ ? Code::locked : Code::price_guard, .products = std::move(findings_)});
    if (locked_) return refuse(Code::locked);
    TRY(editor_.check_room(session_, std::ranges::count(plan_.rows, RowAction::created, &ImportedRow::action)));
    plan_.changes = scratch_.finish();
    return std::move(plan_);
  }

 private:
  const std::string& currency() const { return scratch_.catalog().activity_of(session_).currency; }

  void add_error(std::int64_t row, Column column, std::string detail) {
    const std::string* header = lookup(sheet_.headers, column);
    errors_.push_back({row, header ? *header : std::string(name_of(column)), std::move(detail)});
  }

  void check_unique(const Sheet::Row& row, const std::string& sku) {
    auto& [first, reported] = first_rows_.try_emplace(sku, row.number, false).first->second;
    if (first == row.number) return;
    const std::string detail = fmt::format("This SKU is on both row {} and row {}.", first, row.number);
    if (!reported) add_error(first, Column::sku, detail);
    reported = true;
    add_error(row.number, Column::sku, detail);
  }

  void read_row(const Sheet::Row& row, ProductTerms& terms, bool is_new) {
    const auto given = [&](Column column) { return row.cells.contains(column) && !row.cells.at(column).empty(); };
    for (const Column column : required_columns) {
      if (given(column)) continue;
      if (row.cells.contains(column)) {
        add_error(row.number, column, "This cell must not be blank.");
      } else if (is_new && missing_.insert(column).second) {
        add_error(sheet_.header_row, column,
                  fmt::format("The sheet needs this column to add the product of row {}.{}", row.number,
                              mention_ignored(sheet_)));
      }
    }
    const bool has_price_column = row.cells.contains(Column::sale_price) || row.cells.contains(Column::price_rate);
    if (!given(Column::sale_price) && !given(Column::price_rate) &&
        (has_price_column || (is_new && missing_.insert(Column::sale_price).second))) {
      add_error(has_price_column ? row.number : sheet_.header_row, Column::sale_price,
                "A sale price, or a price rate, is needed." + (has_price_column ? "" : mention_ignored(sheet_)));
    }
    for (const auto& [column, text] : row.cells) {
      const auto complaint = text.empty() ? std::nullopt : read_cell(column, text, currency(), terms);
      constexpr std::size_t longest_quoted = 60;
      if (complaint)
        add_error(row.number, column,
                  fmt::format("{} {}.", text.size() <= longest_quoted ? '"' + text + '"' : "This", *complaint));
    }
    const GivenPrices prices{given(Column::sale_price), given(Column::price_rate), true};
    choose_price_or_rate(terms, prices);
    if (prices.sale_price && prices.price_rate && rate_disagrees(terms)) {
      add_error(row.number, Column::price_rate, "This disagrees with the sale price: give one of them.");
    }
  }

  void record_refusal(const Sheet::Row& row, Problem problem) {
    if (problem.code == Code::locked || problem.code == Code::price_guard) {
      locked_ |= problem.code == Code::locked;
      if (problem.products) findings_.push_back(std::move(problem.products->front()));
    } else if (problem.code == Code::wrong_status) {
      add_error(row.number, Column::stock, *problem.detail);
    } else if (problem.code == Code::use_stock_route) {
      add_error(
          row.number, Column::stock,
          "The session has opened, so a sheet cannot change its stock. Restock the product, or leave this column out.");
    } else {
      add_error(row.number, enum_named<Column>(problem.field.value_or("")).value_or(Column::sku),
                problem.detail.value_or("") + ".");
    }
  }

  StagedBook scratch_;
  const Session& session_;
  const Sheet& sheet_;
  Editor editor_;
  std::vector<RowError> errors_;
  std::vector<PriceFinding> findings_;
  bool locked_ = false;
  std::set<Column> missing_;
  // The trimmed forms of the session's SKUs that have blanks around them.
  std::set<std::string_view> padded_skus_;
  // The first row of each SKU, and whether it has been named in an error.
  TextMap<std::pair<std::int64_t, bool>> first_rows_;
  ImportPlan plan_;
};

}  // namespace

Result<ImportPlan> plan_import(const StagedBook& staged, SessionId session, const Sheet& sheet, bool overridden,
                               const std::function<ProductId()>& new_id) {
  const Session* found = staged.catalog().find(session);
  if (!found) return refuse_field("session_id", "names no session", Code::not_found);
  TRY(check_editable(*found));
  Importer importer(staged, *found, sheet, overridden);
  for (const Sheet::Row& row : sheet.rows) importer.add_row(row, new_id);
  return importer.finish();
}

}  // namespace seckill
