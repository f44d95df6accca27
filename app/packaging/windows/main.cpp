// The start of both programs on Windows: hotlab.exe, which has no console, and hotlab.com, which has one.
#include "app/commands/command_line.h"

#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace {

bool isConnected(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/// Windows gives hotlab.exe only the streams that are redirected. The others go to the console of the shell that
/// started it, if a shell did. Returns whether anyone can read standard error.
bool connectStreams() {
    const bool hasOutput = isConnected(STD_OUTPUT_HANDLE);
    const bool hasError = isConnected(STD_ERROR_HANDLE);
    const bool hasShell = !(hasOutput && hasError) && AttachConsole(ATTACH_PARENT_PROCESS);
    const char* const device = hasShell ? "CONOUT$" : "NUL";
    if (!hasOutput)
        std::freopen(device, "w+", stdout);
    if (!hasError)
        std::freopen(device, "w+", stderr);
    return hasError || hasShell;
}

void showFailureInBox(const QString& message) {
    MessageBoxW(nullptr, message.toStdWString().c_str(), L"Hotlab", MB_ICONERROR);
}

} // namespace

int main(int argc, char** argv) {
    const bool isErrorRead = connectStreams();
    // Lines end as on other systems, so that redirected output is the same as the file that --out writes.
    _setmode(_fileno(stdout), _O_BINARY);
    return hotlab::runCommandLine(argc, argv, isErrorRead ? hotlab::printFailure : showFailureInBox);
}
