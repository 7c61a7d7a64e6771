#include "core/export/raw/document_reader.h"

#include "core/base/text.h"
#include "core/export/raw/record_way.h"

#include <QList>
#include <absl/strings/str_replace.h>

#include <algorithm>

namespace pathlens {
namespace {

/// A query reads only the batches that have its columns, but each parses the document anew, which takes about as long
/// as twenty texts do.
constexpr std::size_t pathsPerXPathBatch = 40;

class XPathReader : public DocumentReader {
public:
    XPathReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages, bool indented)
        : m_sql(&sql), m_syntax(&syntax), m_patterns(&std::get<XPathPatterns>(syntax.nodes)), m_stages(&stages),
          m_indented(indented)
    {
    }

    std::string readText(const RawShape& from, std::span<const RawStep> steps) override
    {
        const RawShape& shape = steps.empty() ? from : *steps.back().shape;
        if (shape.isKey) {
            const std::string member = pathOf(steps.first(steps.size() - 1));
            return m_stages->keep(
                fmt::format("NULLIF({}, '')", textAt(fmt::format("local-name(({})[1])", member), false)));
        }
        // An element with attributes or children and no text has no value, and an empty one has an empty text.
        std::string path = pathOf(steps);
        if (shape.isMixed)
            path += fmt::format("[text()[{}] or not(*) and (text() or not(@*))]", m_patterns->isNotBlank);
        else if (shape.hasContainers() || shape.has(Kind::Null))
            path += "[not(*)][text() or not(@*)]";
        const std::string text = textAt(path, true);
        const bool hasLayout = shape.isMixed || (m_indented && shape.name.role != Role::Attribute);
        if (!hasLayout || !shape.dropsLayout || m_patterns->withoutLayout.empty())
            return m_stages->keep(text);
        const std::string bare = filled(m_patterns->withoutLayout, text);
        if (!shape.keepsLayout)
            return m_stages->keep(bare);
        return m_stages->keep(fmt::format("CASE {} WHEN 'preserve' THEN {} ELSE {} END",
                                          textAt(path + "/ancestor-or-self::*[@xml:space][1]/@xml:space", true), text,
                                          bare));
    }

    void finishTexts(bool keepsNode) override
    {
        std::vector<std::string> batches;
        for (std::span<const std::string> rest = m_batched; !rest.empty();) {
            const std::span<const std::string> paths = rest.first(std::min(rest.size(), pathsPerXPathBatch));
            batches.push_back(fmt::format("{} AS x{}", batchOf(paths), batches.size()));
            rest = rest.subspan(paths.size());
        }
        if (!batches.empty())
            m_stages->insert(batches, m_patterns->fence);
        m_stages->finish(keepsNode ? std::vector<std::string>{"p.node"} : std::vector<std::string>());
        m_batched.clear();
        m_placeOf.clear();
    }

    /// A query's own condition may be tested first, and must not cast the texts of a row that is not kept.
    [[nodiscard]] std::string nodeIf(std::string_view condition) const override
    {
        return m_patterns->batch.empty() ? "p.node" : fmt::format("CASE WHEN {} THEN p.node END AS node", condition);
    }

    ListColumns joinList(std::span<const RawStep> steps, const std::vector<std::string>& /*rowIds*/,
                         bool isOuter) override
    {
        if (m_hasTexts)
            finishTexts(true);
        m_hasTexts = false;
        const std::string last = stepOf(steps.back());
        const std::string path = pathOf(steps.first(steps.size() - 1)) + '/' + last;
        ListColumns columns{joinPath(path, "../" + last, isOuter)};
        if (steps.back().shape->isMember)
            columns.key = m_stages->keep(textAt(fmt::format("local-name(({})[1])", m_patterns->self), false));
        return columns;
    }

    RecordColumns joinRecords(const RecordWay& way, const std::string& id) override
    {
        const std::span<const RecordPattern::Step> steps = way.pattern.steps();
        std::string path;
        for (const RecordPattern::Step& step : steps)
            path += fmt::format("{}*{}", step.atAnyDepth ? "//" : "/", predicateFor(step, "[{}]"));
        if (way.allowsBareRecords && steps.size() > 1) {
            const std::string bare =
                fmt::format("/*{}{}", predicateFor(steps.back(), "[{}]"), predicateFor(steps.front(), "[not({})]"));
            path = fmt::format("({}{} {})", bare, m_patterns->isXQuery ? "," : " |", path);
        }
        return {id, joinPath(path, path, false)};
    }

private:
    /// Returns the column of each row's place among the nodes of `peers`, which starts from the row's node.
    std::string joinPath(const std::string& path, const std::string& peers, bool isOuter)
    {
        const std::string place = literalOf(fmt::format("for $i in . return count({}[. << $i]) + 1", peers));
        std::string ordinal = m_stages->keep(filled(m_syntax->ordinal, place));
        m_stages->finish({fmt::format("{} AS node", m_patterns->row)},
                         filled(m_syntax->rows, "p.node", isOuter ? m_syntax->outer : m_syntax->inner, literalOf(path),
                                namespaceClause()));
        return ordinal;
    }

    /// The pattern around a test for the step's names, or nothing if it takes any.
    [[nodiscard]] std::string predicateFor(const RecordPattern::Step& step, std::string_view pattern) const
    {
        std::vector<std::string> tests;
        for (const std::string& name : step.names)
            tests.push_back("local-name(.) = " + quoted(name.substr(name.find(':') + 1)));
        return tests.empty() ? "" : filled(pattern, fmt::to_string(fmt::join(tests, " or ")));
    }

    std::string textAt(const std::string& path, bool isNodeSet)
    {
        m_hasTexts = true;
        if (!m_patterns->text.empty())
            return filled(m_patterns->text, "p.node", literalOf(isNodeSet ? fmt::format("({})[1]", path) : path));
        const auto [place, isNew] = m_placeOf.try_emplace(path, m_batched.size());
        if (isNew)
            m_batched.push_back(path);
        return fmt::format("p.x{}[{}]", place->second / pathsPerXPathBatch, place->second % pathsPerXPathBatch + 1);
    }

    [[nodiscard]] std::string batchOf(std::span<const std::string> paths) const
    {
        std::vector<std::string> names;
        std::vector<std::string> columns;
        for (const std::string& path : paths) {
            names.push_back(fmt::format("c{}", names.size() + 1));
            columns.push_back(fmt::format("\n        {} text PATH {}", names.back(), literalOf(path)));
        }
        return filled(m_patterns->batch, "p.node", fmt::to_string(fmt::join(columns, ",")), namespaceClause(),
                      fmt::to_string(fmt::join(names, ", ")));
    }

    std::string pathOf(std::span<const RawStep> steps)
    {
        return std::string(m_patterns->self) + (steps.empty() ? "" : "/") + relativePath(steps);
    }

    std::string relativePath(std::span<const RawStep> steps)
    {
        std::string path;
        for (const RawStep& step : steps) {
            path.append(path.empty() ? "" : "/").append(stepOf(step));
            if (step.shape->repeats)
                path += fmt::format("[{}]", step.ordinal);
        }
        return path;
    }

    std::string stepOf(const RawStep& step)
    {
        std::string text = step.shape->isMember ? "*" : qualified(step.shape->name);
        if (step.test == nullptr)
            return text;
        const std::string name = relativePath(step.shape->toName);
        std::vector<std::string> tests;
        for (const std::string& spelling : step.test->spellings)
            tests.push_back(fmt::format("{} = {}", name, quoted(spelling)));
        if (step.test->allowsAbsent)
            tests.push_back(fmt::format("not({})", name));
        return fmt::format("{}[{}]", text, fmt::join(tests, " or "));
    }

    /// Prefixes are Pathlens's own, since XPath has no default namespace and a document may use any.
    std::string qualified(const Name& name)
    {
        const std::string_view at = name.role == Role::Attribute ? "@" : "";
        // XQuery must be one literal, which the scripts have only for ASCII, and only its strings take references.
        if (m_patterns->isXQuery && !isAscii(name.local))
            return fmt::format("{}*[local-name(.) = {} and namespace-uri(.) = {}]", at, quoted(name.local),
                               quoted(name.uri));
        if (name.uri.empty() || name.prefix == "xml")
            return fmt::format("{}{}{}", at, name.uri.empty() ? "" : "xml:", name.local);
        const auto number = static_cast<std::size_t>(std::ranges::find(m_uris, name.uri) - m_uris.begin());
        if (number == m_uris.size())
            m_uris.push_back(name.uri);
        return fmt::format("{}n{}:{}", at, number + 1, name.local);
    }

    /// A string literal of XPath 1.0, which has no escapes, or of XQuery.
    [[nodiscard]] std::string quoted(std::string_view text) const
    {
        std::string out;
        if (m_patterns->isXQuery) {
            // Qt would drop a byte order mark at the very start.
            for (const uint code : toQString(fmt::format(" {}", text)).toUcs4().sliced(1)) {
                const auto c = static_cast<char>(code);
                const bool isPlain = code >= ' ' && code <= '~' && c != '"' && c != '&' && c != '$' && c != '\\';
                out += isPlain ? std::string(1, c) : fmt::format("&#{};", code);
            }
        } else {
            out = absl::StrReplaceAll(std::string(text), {{"\"", R"(", '"', ")"}});
        }
        return out.find('"') == std::string::npos ? '"' + out + '"' : "concat(\"" + out + "\")";
    }

    [[nodiscard]] std::string literalOf(std::string_view path) const
    {
        std::string prolog;
        for (std::size_t at = 0; m_patterns->isXQuery && at < m_uris.size(); ++at)
            prolog += fmt::format("declare namespace n{} = {}; ", at + 1, quoted(m_uris[at]));
        return m_sql->text(prolog.append(path));
    }

    [[nodiscard]] std::string namespaceClause() const
    {
        std::vector<std::string> bindings;
        for (const std::string_view uri : m_uris)
            bindings.push_back(fmt::format("{} AS n{}", m_sql->text(uri), bindings.size() + 1));
        return bindings.empty() ? "" : fmt::format("XMLNAMESPACES({}), ", fmt::join(bindings, ", "));
    }

    const Sql* m_sql;
    const DocumentSyntax* m_syntax;
    const XPathPatterns* m_patterns;
    Stages* m_stages;
    bool m_indented;
    std::vector<std::string_view> m_uris;
    std::vector<std::string> m_batched; ///< The paths whose texts the stage needs.
    std::map<std::string, std::size_t> m_placeOf;
    bool m_hasTexts = false;
};

} // namespace

std::unique_ptr<DocumentReader> newXPathReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages,
                                               bool indented)
{
    return std::make_unique<XPathReader>(sql, syntax, stages, indented);
}

} // namespace pathlens
