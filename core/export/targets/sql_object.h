#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pathlens {

struct SqlColumn {
    std::string name;
    std::string comment;
    std::string type;       ///< In a table.
    bool isNullable = true; ///< In a table.
    std::string expression; ///< In a view. In a migration, the old value in the new type, if CAST cannot give it.
    /// In a table: no text of this delivery has more bytes. 0 if that is not known. See `Sql::declaredType`.
    std::size_t longest = 0;
    bool isDescribed = false; ///< In a view: the comment is the analyst's, and not only a path.
};

/// What tables and views have in common. They stay data until a target prints them.
struct SqlObject {
    std::string name;    ///< Without the export's prefix, which `Sql` adds.
    std::string comment; ///< Starts with `Sql::mark`. A view's changes whenever its columns do.
    std::string purpose; ///< A sentence with nothing from the data in it.
    std::vector<SqlColumn> columns;
};

struct ForeignKey {
    std::string name;
    std::vector<std::string> columns;
    std::string table;
    std::vector<std::string> key; ///< The columns of that table.
};

struct SqlKeys {
    std::vector<std::string> primary;
    std::vector<std::string> unique;
    std::vector<ForeignKey> foreign;
    std::string check;          ///< A condition on each row, or nothing.
    bool isInformative = false; ///< They tell the reader something, so a target that enforces none gets them too.
    std::string indexed;        ///< A column that people search by, or nothing. Its texts may have any length.
    bool hasChanged = false;    ///< An earlier release gave the table another primary key.
};

struct SqlTable : SqlObject {
    SqlKeys keys;
};

struct SqlView : SqlObject {
    std::string with; ///< A WITH clause and a line break, or nothing.
    std::string from; ///< The rest of the query, after that word.
};

} // namespace pathlens
