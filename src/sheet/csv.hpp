#pragma once

#include <functional>
#include <string>
#include <vector>

namespace seckill {

// Gives `visit` each row, blank ones too, until it returns false. Cells past `max_cells` are joined to the last.
// Returns false at a cell that starts with a quotation mark and does not end with its pair.
bool read_csv(std::string_view text, char separator, std::size_t max_cells,
              const std::function<bool(std::vector<std::string>& cells)>& visit);

// Appends a cell that a spreadsheet shows as the text that it is: never as a formula, a number or a date.
// Opened with another separator than the comma, the cell falls into pieces, and none of those is a formula either.
void append_text_cell(std::string& out, std::string_view text);

// The same for a JSON object with no white space between its tokens. The cell is JSON of the same value.
void append_json_cell(std::string& out, std::string_view json);

}  // namespace seckill
