#pragma once

#include <functional>
#include <string>
#include <vector>

namespace seckill {

// Calls `visit` for each row, including blank ones, until it returns false. Cells past `max_cells` are appended to the
// last cell. Returns false if a cell starts with a quotation mark and does not end with one.
bool read_csv(std::string_view text, char separator, std::size_t max_cells,
              const std::function<bool(std::vector<std::string>& cells)>& visit);

// Appends a cell that a spreadsheet shows as text, never as a formula, a number or a date. If the file is opened with a
// separator other than the comma, the cell may be split, but no piece is a formula either.
void append_text_cell(std::string& out, std::string_view text);

// The same for a JSON object with no white space between its tokens. The cell's text is JSON with the same value.
void append_json_cell(std::string& out, std::string_view json);

}  // namespace seckill
