#include "core/base/escaped_name.h"
#include "core/nested/shape.h"

#include "core/base/text.h"
#include "core/model/namer.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

/// Leaves room for a number below 255, the tightest limit among the targets with nested types.
constexpr std::size_t longestFieldName = 240;

/// BigQuery refuses names that start with these, in any case.
constexpr std::array reservedStarts{"_table_", "_file_", "_partition", "_row_timestamp", "__root__", "_colidentifier"};

std::string plainName(std::string_view text)
{
    const std::string plain = unescapedName(text).value_or(std::string(text));
    std::string name = isAscii(plain) ? plain : sqlWord(plain);
    std::ranges::replace_if(
        name, [](char c) { return !absl::ascii_isalnum(static_cast<unsigned char>(c)); }, '_');
    return name.empty() ? "unnamed" : name;
}

std::string legalName(std::string_view prefix, std::string_view text, std::span<const std::string_view> barredStarts)
{
    std::string name = std::string(prefix).append(plainName(text));
    if (absl::ascii_isdigit(static_cast<unsigned char>(name.front())))
        name.insert(0, "_");
    const auto startsIt = [&](std::string_view start) {
        return absl::StartsWithIgnoreCase(name, {start.data(), start.size()});
    };
    if (std::ranges::any_of(reservedStarts, startsIt) || std::ranges::any_of(barredStarts, startsIt))
        name.insert(0, "x");
    return name.substr(0, longestFieldName);
}

class FieldNamer {
public:
    FieldNamer(const std::map<std::string, std::string>& renames, std::string_view attributePrefix,
               std::span<const std::string_view> barredStarts)
        : m_attributePrefix(attributePrefix), m_barredStarts(barredStarts)
    {
        for (const auto& [path, name] : renames) {
            if (legalName({}, name, barredStarts) != name)
                throw Error(fmt::format("a field cannot be named '{}'", name),
                            "Use ASCII letters, digits and underscores, and start with a letter");
            m_renames[absl::StrReplaceAll(path, {{"[*]", ""}})] = name;
        }
    }

    void nameWithin(NestedField& parent)
    {
        absl::flat_hash_set<std::string> taken;
        const auto take = [&](const std::string& name) { return taken.insert(absl::AsciiStrToLower(name)).second; };
        std::vector<NestedField*> open;
        for (NestedField& field : parent.fields) {
            // Below the record, a path names the struct and not the value in it.
            const auto rename =
                field.kind == FieldKind::OwnValue && field.path != "/" ? m_renames.end() : m_renames.find(field.path);
            const bool isRenamed = rename != m_renames.end();
            if (isRenamed) {
                field.name = rename->second;
                m_renames.erase(rename);
            }
            if (!isRenamed && field.kind != FieldKind::Added && field.kind != FieldKind::OwnValue)
                open.push_back(&field);
            else if (!take(field.name))
                throw Error(fmt::format("two fields would be named {}", field.name), "Choose another name");
            nameWithin(field);
        }
        // A name that is legal as it stands goes first, so that none made up for another takes it. The order of the
        // input plays no part, since the next delivery may have another.
        std::ranges::sort(open, {}, [&](const NestedField* field) {
            return std::pair(wanted(*field) != field->name, std::string_view(field->path));
        });
        std::erase_if(open, [&](NestedField* field) { return take(field->name = wanted(*field)); });
        std::map<std::string, std::size_t> numbers;
        for (NestedField* field : open) {
            const std::string stem = field->name;
            std::size_t& number = numbers.try_emplace(stem, 1).first->second;
            while (!take(field->name))
                field->name = fmt::format("{}_{}", stem, ++number);
        }
    }

    void checkAllUsed() const
    {
        if (!m_renames.empty())
            throw Error(fmt::format("no field of the nested table comes from {}", m_renames.begin()->first),
                        "On this route, rename a field by its path as mapping.csv gives it");
    }

private:
    [[nodiscard]] std::string wanted(const NestedField& field) const
    {
        const std::string_view prefix =
            field.isAttribute && field.name.starts_with(m_attributePrefix) ? m_attributePrefix : "";
        return legalName(prefix, std::string_view(field.name).substr(prefix.size()), m_barredStarts);
    }

    std::map<std::string, std::string> m_renames;
    std::string_view m_attributePrefix;
    std::span<const std::string_view> m_barredStarts;
};

} // namespace

void nameFields(NestedField& root, const std::map<std::string, std::string>& renames, std::string_view attributePrefix,
                std::span<const std::string_view> barredStarts)
{
    FieldNamer namer(renames, attributePrefix, barredStarts);
    namer.nameWithin(root);
    namer.checkAllUsed();
}

} // namespace pathlens
