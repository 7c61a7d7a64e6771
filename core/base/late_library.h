#pragma once

#include <QLibrary>

namespace pathlens {

/// A shared library that is loaded only when it is needed. That is for those which most runs do without, and which
/// bring many others along: linking them would add a third to the time that a small file takes.
class LateLibrary {
public:
    /// The library stays loaded until the program ends.
    LateLibrary(const char* name, const char* version) : m_library(name, version) {}

    /// Becomes a pointer to a function of whichever type it is assigned to.
    struct Function {
        QFunctionPointer address;

        template <typename Signature>
        operator Signature*() const
        {
            return reinterpret_cast<Signature*>(address);
        }
    };

    /// Throws Error if the library is not installed.
    [[nodiscard]] Function operator[](const char* name);

private:
    QLibrary m_library;
};

} // namespace pathlens
