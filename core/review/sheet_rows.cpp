#include "core/review/sheet_rows.h"

#include "core/base/csv_reader.h"
#include "core/base/text.h"
#include "core/read/stream.h"

#include <QStringConverter>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

std::string cleanCell(std::string_view text)
{
    std::string clean = toQString(text).trimmed().toStdString();
    const bool isGuarded = clean.starts_with('\'') && clean.find_first_of("@=+-/") == 1;
    return isGuarded ? clean.substr(1) : clean;
}

std::string sheetBytes(const std::string& file)
{
    std::uint64_t bytesRead = 0;
    const std::unique_ptr<Stream> stream = openFile(file, bytesRead);
    std::string bytes;
    std::array<char, 16'384> block{};
    while (const std::size_t count = stream->read(block))
        bytes.append(block.data(), count);
    if (bytes.starts_with("PK\x03\x04"))
        throw Error("this is a workbook, and only CSV is read", "Save its sheet as \"CSV UTF-8\"");
    if (QStringConverter::encodingForData(bytes) || QByteArrayView(bytes).isValidUtf8())
        return bytes;
    std::string utf8;
    return icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), "windows-1252").toUTF8String(utf8);
}

} // namespace

std::string SheetRow::cell(std::optional<std::size_t> column) const
{
    return column && *column < cells.size() ? cleanCell(cells[*column]) : std::string();
}

std::optional<std::size_t> SheetRow::columnHeaded(std::initializer_list<std::string_view> headings) const
{
    std::vector<std::string> own;
    for (const std::string& text : cells) {
        std::string letters = toQString(text).simplified().toLower().toStdString();
        std::erase_if(letters, [](char c) { return std::string_view(" _-:*").find(c) != std::string_view::npos; });
        own.push_back(std::move(letters));
    }
    for (const std::string_view heading : headings) {
        if (const auto found = std::ranges::find(own, heading); found != own.end())
            return found - own.begin();
    }
    return std::nullopt;
}

SheetRows readSheetRows(const std::string& file)
try {
    const std::string bytes = sheetBytes(file);
    std::uint64_t bytesRead = 0;
    const std::unique_ptr<Stream> stream = openBytes(bytes, bytesRead);
    CsvReader reader([&](std::span<char> out) { return stream->read(out); }, file);
    SheetRows sheet{.separator = reader.separator()};
    for (std::vector<std::string> cells; reader.next(cells);) {
        while (!cells.empty() && cleanCell(cells.back()).empty())
            cells.pop_back();
        if (!cells.empty())
            sheet.rows.push_back({cells, reader.place()});
    }
    return sheet;
} catch (const Error& error) {
    throw Error(error.cause, error.remedy, {file, error.place.line});
}

} // namespace pathlens
