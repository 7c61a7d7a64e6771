#pragma once

#include "core/base/array.h"
#include "core/base/ids.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathlens {

inline constexpr std::string_view instanceNamespace = "http://www.w3.org/2001/XMLSchema-instance";

enum class NameId : std::uint32_t {};

/// What a node is to its parent.
enum class Role : std::uint8_t {
    Child,     ///< An XML element or a JSON member.
    Attribute, ///< An XML attribute, or an `@name` member in xmltodict's notation.
    Item,      ///< No name: a top-level JSON value, or an item of an array that lies directly in an array.
    Text,      ///< No name: a run of its parent's text. It is no value of its own.
};

struct Name {
    Role role = Role::Child;
    std::string_view local;
    std::string_view uri;
    std::string_view prefix; ///< The first one seen for the URI. It is no part of the name's identity.
};

/// The distinct names of a tape, numbered by first occurrence. Views stay valid until the next `intern`.
class Names {
public:
    static constexpr NameId item{0};
    static constexpr NameId text{1};

    Names();

    NameId intern(const Name& name);
    [[nodiscard]] std::optional<NameId> find(const Name& name) const;
    [[nodiscard]] Name operator[](NameId id) const;
    [[nodiscard]] Role roleOf(NameId id) const { return m_entries[indexOf(id)].role; }
    [[nodiscard]] std::size_t size() const { return m_entries.size(); }
    [[nodiscard]] bool hasNamespaces() const { return m_namespaces.size() > 1; }

private:
    struct Entry {
        std::uint64_t start;
        std::uint32_t length;
        std::uint32_t hash;
        std::uint32_t space;
        Role role;
    };
    struct Namespace {
        std::string uri;
        std::string prefix;
    };

    [[nodiscard]] std::string_view localOf(const Entry& entry) const
    {
        return {m_text.data() + entry.start, entry.length};
    }
    /// The slot that holds a name, or the free one where it belongs.
    [[nodiscard]] std::size_t slotOf(const Name& name, std::uint32_t space, std::uint32_t hash) const;
    void spread();

    // A map's member names can number many millions, so they all live in Arrays.
    Array<Entry> m_entries;
    Array<char> m_text;
    Array<std::uint32_t> m_slots;
    std::vector<Namespace> m_namespaces;
    std::map<std::string, std::uint32_t, std::less<>> m_spaceOfUri;
};

} // namespace pathlens
