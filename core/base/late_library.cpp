#include "core/base/late_library.h"

#include "core/base/error.h"

namespace pathlens {

LateLibrary::Function LateLibrary::operator[](const char* name)
{
    const QFunctionPointer address = m_library.resolve(name);
    if (address == nullptr)
        throw Error("a library that this needs is missing: " + m_library.errorString().toStdString(), "Install it");
    return {address};
}

} // namespace pathlens
