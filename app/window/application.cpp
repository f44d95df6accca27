#include "app/window/application.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QIcon>
#include <QStandardPaths>

namespace hotlab {
namespace {

/// The window is laid out for DejaVu Sans, so the program carries it to Windows and to the browser. Windows' own fonts
/// supply the letters that DejaVu Sans does not have; the offscreen platform must be told where they are.
void useCarriedFont() {
    const QFileInfoList fonts = QDir(":/hotlab/fonts").entryInfoList();
    if (fonts.isEmpty())
        return;
    qputenv("QT_QPA_FONTDIR", QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::FontsLocation)));
    for (const QFileInfo& font : fonts)
        QFontDatabase::addApplicationFont(font.filePath());
    QApplication::setFont(QFont("DejaVu Sans", 9));
}

} // namespace

void nameApplication() {
    QCoreApplication::setOrganizationName("Hotlab");
    QCoreApplication::setApplicationName("Hotlab");
    QCoreApplication::setApplicationVersion(HOTLAB_VERSION);
}

void dressApplication() {
    QApplication::setWindowIcon(QIcon(":/hotlab.png"));
    QApplication::setDesktopFileName("hotlab");
    QApplication::setStyle("Fusion");
    useCarriedFont(); // after the style, which gives menus and message boxes the system's fonts again
    dropPlatformWarnings();
}

void dropPlatformWarnings() {
    static QtMessageHandler next = nullptr;
    const QtMessageHandler filter = [](QtMsgType type, const QMessageLogContext& context, const QString& message) {
        if (!message.startsWith("This plugin does not support"))
            next(type, context, message);
    };
    if (const QtMessageHandler before = qInstallMessageHandler(filter); before != filter)
        next = before;
}

} // namespace hotlab
