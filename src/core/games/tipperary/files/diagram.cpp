#include "lowlands/games/tipperary/files/diagram.hpp"

#include <cstdlib>
#include <optional>

namespace lowlands::tipperary {
namespace {

std::string spelled_out(Legend legend) {
  const auto code = [](int space) { return kSpaceCodes[space]; };
  return cat(join(Bits(legend.spaces & low_bits(kStoneCircle)), ", ", code), ", or S1 to S9",
             legend.symbols ? ", with or without a +" : "");
}

std::optional<Mark> read_entry(const Reader& field, std::string_view entry, Legend legend) {
  const bool symbol = legend.symbols && entry.ends_with('+');
  const std::string_view code = entry.substr(0, entry.size() - symbol);
  for (const int space : Bits(legend.spaces)) {
    if (code == kSpaceCodes[space]) return Mark{0, 0, Space(space), symbol};
  }
  field.fail(cat(quote(entry), " is not a space here, expected ", spelled_out(legend),
                 entry.find_first_of("-_") == std::string_view::npos ? "" : " (no space is '.')"));
  return std::nullopt;
}

bool is_connected(Diagram marks) {
  // The first `reached` marks are connected to the first.
  std::size_t reached = std::min<std::size_t>(1, marks.size());
  for (std::size_t from = 0; from < reached; ++from) {
    for (std::size_t to = reached; to < marks.size(); ++to) {
      if (std::abs(marks[from].x - marks[to].x) + std::abs(marks[from].y - marks[to].y) == 1) {
        std::swap(marks[to], marks[reached++]);
      }
    }
  }
  return reached == marks.size();
}

}  // namespace

Space read_space(const Reader& field) {
  const std::string text = field.diagram_row();
  const std::vector<std::string_view> entries = split(text, " ");
  if (field.kind() != Value::Kind::kText) return kMeadow;
  const std::optional<Mark> mark =
      read_entry(field, entries.size() == 1 ? entries[0] : text, {kLandscapes, false});
  if (mark) field.respell(kSpaceCodes[mark->space]);
  return mark ? mark->space : kMeadow;
}

Diagram read_diagram(const Reader& field, Legend legend, int least, int most) {
  Diagram diagram;
  std::size_t width = 0;
  for (const auto& [y, row] : numbered(field.list(1, kCoordinates))) {
    const std::string text = row.diagram_row();
    if (row.kind() != Value::Kind::kText) return {};
    const std::vector<std::string_view> entries = split(text, " ");
    if (y == 0) width = entries.size();
    if (!row.require(entries.size() == width, "expected as many entries as in the first row, ",
                     width, ", found ", entries.size()) ||
        !row.require(width <= kCoordinates, "expected at most ", kCoordinates, " entries")) {
      return {};
    }
    for (int x = 0; x < std::ssize(entries); ++x) {
      if (entries[x] == ".") continue;
      const std::optional<Mark> mark = read_entry(row, entries[x], legend);
      if (!mark) return {};
      diagram.push_back({x, y, mark->space, mark->symbol});
    }
  }
  const auto size = std::ssize(diagram);
  const bool sound =
      field.require(size >= least && size <= most, "expected ",
                    least == most ? "" : cat(least, " to "), most, " spaces, found ", size) &&
      field.require(is_connected(diagram), "the spaces are not connected");
  return sound ? diagram : Diagram{};
}

Value write_diagram(const Diagram& diagram) {
  if (diagram.empty()) return Value::list();
  const auto [left, right] = std::ranges::minmax(diagram, {}, &Mark::x);
  const auto [top, bottom] = std::ranges::minmax(diagram, {}, &Mark::y);
  const std::size_t pitch = std::ranges::any_of(diagram, &Mark::symbol) ? 4 : 3;
  std::string blank((right.x - left.x + 1) * pitch - 1, ' ');
  for (std::size_t at = 0; at < blank.size(); at += pitch) blank[at] = '.';
  std::vector<std::string> rows(bottom.y - top.y + 1, blank);
  for (const Mark& mark : diagram) {
    const std::string entry = cat(kSpaceCodes[mark.space], mark.symbol ? "+" : "");
    rows[mark.y - top.y].replace((mark.x - left.x) * pitch, entry.size(), entry);
  }
  return Value::list_of(rows);
}

Diagram diagram_of(const Display& display) {
  Diagram diagram;
  display.for_each([&](Cell cell, Space space) { diagram.push_back({cell.x(), cell.y(), space}); });
  return diagram;
}

Diagram diagram_of(const Shape& shape) {
  Diagram diagram;
  for (const Shape::Part part : shape.spaces()) {
    diagram.push_back({part.right, part.down, part.space, part.symbol});
  }
  return diagram;
}

}  // namespace lowlands::tipperary
