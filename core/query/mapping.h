#pragma once

#include "core/profile/values/datatype.h"

#include <map>
#include <vector>

namespace pathlens {

struct MappedColumn {
    std::string name;
    std::string xpath;
    DataType type = DataType::Text;
    std::uint64_t line = 0; ///< Of its XPath in the mapping's text, from 1.
};

/// Columns by XPath 1.0, as SQLstream XMLParse's properties name them.
struct XPathMapping {
    std::string repeatingElement; ///< Empty for one row for each document.
    std::vector<MappedColumn> columns;
    std::map<std::string, std::string> namespaces; ///< URIs by prefix.
    std::string file;                              ///< What errors call the mapping.
    std::uint64_t repeatingLine = 0;
};

/// Reads the properties format. Throws Error, with the line.
[[nodiscard]] XPathMapping parseMapping(std::string_view text, const std::string& file = {});

/// The text that `parseMapping` reads back.
[[nodiscard]] std::string mappingText(const XPathMapping& mapping);

} // namespace pathlens
