#include "service/importing.hpp"

#include "base/charset.hpp"
#include "base/json_writer.hpp"
#include "service/admin_work.hpp"

namespace seckill {
namespace {

Result<Sheet> decode_sheet(const ImportRequest& request) {
  // How .xlsx and .xls files start.
  if (request.bytes.starts_with("PK\3\4") || request.bytes.starts_with("\xd0\xcf\x11\xe0")) {
    return refuse_field("body",
                        "is a workbook. Only the console reads .xlsx files: import it there, or save it as CSV");
  }
  try {
    const auto text = to_utf8(request.bytes, request.charset);
    if (text && !text->contains('\0')) return read_sheet(*text);
  } catch (const std::invalid_argument&) {
    return refuse_field("Content-Type", "names a charset that is not known");
  }
  return refuse_field(
      "body",
      fmt::format("is not text in {}. Save the sheet as CSV in UTF-8, or name its charset, as in "
                  "Content-Type: text/csv; charset=gb18030. UTF-16 needs charset=utf-16, even with a byte order mark",
                  request.charset));
}

ImportReport report_on(const ImportPlan& plan, const Sheet& sheet) {
  const auto count = [&](RowAction action) { return std::ranges::count(plan.rows, action, &ImportedRow::action); };
  ImportReport report{count(RowAction::created), count(RowAction::updated), count(RowAction::unchanged)};
  if (!sheet.ignored_headers.empty()) report.ignored_columns = sheet.ignored_headers;
  return report;
}

}  // namespace

void import_products(Stores& stores, ImportRequest request, Intent intent, Callback<Result<ImportReport>> done) {
  const auto shared = std::make_shared<const ImportRequest>(std::move(request));
  auto then = [&stores, shared, intent = std::move(intent), done = std::move(done)](Result<Sheet> sheet) mutable {
    if (!sheet) return done(refuse(std::move(sheet.error())));
    auto import = [&stores, shared, sheet = std::move(*sheet),
                   overridden = intent.override_reason.has_value()](AdminWork& work) -> Result<ImportReport> {
      Result<ImportPlan> plan = plan_import(work.draft, shared->session, sheet, overridden,
                                            [&] { return stores.ids.next<ProductId>(work.draft.now()); });
      if (!plan) return refuse(std::move(plan.error()));
      ImportReport report = report_on(*plan, sheet);
      if (!shared->dry_run && !plan->changes.empty()) {
        for (Change& change : plan->changes) work.draft.put(std::move(change));
        work.log("product.import", shared->session.text(), {json::text_of(report)});
      }
      if (shared->with_rows) report.rows = std::move(plan->rows);
      return report;
    };
    run_admin_work(stores, std::move(intent), std::move(import), std::move(done));
  };
  stores.readers.read<Sheet>(
      Readers::Kind::scan, [shared](sql::Connection&) { return decode_sheet(*shared); }, std::move(then));
}

}  // namespace seckill
