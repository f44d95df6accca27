// A Qt that was built for libstdc++ has these four functions only for that library's std::string and std::function. The
// model's tests call no others that take standard types, so with these they link against libc++.
#include <QByteArray>
#include <QMetaType>

std::string QByteArray::toStdString() const {
    return {constData(), static_cast<std::size_t>(size())};
}

QByteArray QByteArray::fromStdString(const std::string& s) {
    return {s.data(), static_cast<qsizetype>(s.size())};
}

// Qt Test registers these for a column that holds a container. No test converts one.

bool QMetaType::registerConverterFunction(const ConverterFunction& /*f*/, QMetaType /*from*/, QMetaType /*to*/) {
    return false;
}

bool QMetaType::registerMutableViewFunction(const MutableViewFunction& /*f*/, QMetaType /*from*/, QMetaType /*to*/) {
    return false;
}
