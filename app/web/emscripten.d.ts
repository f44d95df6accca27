// The parts of Emscripten's output that the page and bridge.js use, for the type checker.

interface Program {
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    unlink(path: string): void;
    writeFile(path: string, contents: Uint8Array, options: { canOwn: boolean }): void;
  };
  callMain(args: string[]): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _free(address: number): void;
  _hotlabCallProgram(name: number, json: number): number;
}

declare function hotlab_entry(options: object): Promise<Program>;

declare function addToLibrary(functions: object): void;
declare const Module: { services: Record<string, (...args: unknown[]) => unknown> };
declare const stringToNewUTF8: Program['stringToNewUTF8'];
declare const UTF8ToString: Program['UTF8ToString'];
declare const hotlabZones: Record<string, Intl.DateTimeFormat>;

declare namespace WebAssembly {
  class Exception {}
}
