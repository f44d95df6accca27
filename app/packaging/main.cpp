#include "app/commands/command_table.h"
#include "app/files/files.h"
#include "app/packaging/manual_page.h"

#include <iostream>

/// The build runs this to write the manual page to the file that it names.
int main(int argc, char** argv) {
    try {
        if (argc != 2)
            throw std::runtime_error("name the file to write");
        hotlab::saveFile(QString::fromLocal8Bit(argv[1]), hotlab::manualPage(hotlab::commandTable()).toUtf8());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "hotlab_manual: " << error.what() << '\n';
        return 1;
    }
}
