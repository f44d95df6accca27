// Puts the files that the user picks or drops where the program can read them.

const mostBytes = 500_000_000; // in all, since they are held in the page's memory

/** The earlier uploads, oldest first, with their sizes. An import may read one again. @type {Map<string, number>} */
const held = new Map();

/**
 * As the user knows it, unless the program would take that for something else, or it is taken.
 * @param {string} name
 * @param {string[]} taken
 */
function nameFor(name, taken) {
  const safe = name.replace(/^(:|-$|\.+$|$)/, '_$1').replaceAll('/', '_');
  let free = safe;
  for (let copy = 2; taken.includes(free); ++copy) free = safe.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
  return free;
}

/**
 * Returns their names in the program's working folder. Throws an Error that is meant for the user.
 * @param {File[]} files
 * @param {Program['FS']} disk
 */
export async function upload(files, disk) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const tooLarge = `${files.length > 1 ? 'These files have' : `${files[0].name} has`} ${Math.ceil(bytes / 1e6)} MB`;
  const remedy = 'Compress a log with gzip, take a shorter one, or use Hotlab on the desktop.';
  if (bytes > mostBytes) throw new Error(`${tooLarge}, and a page has room for ${mostBytes / 1e6} MB. ${remedy}`);
  for (const name of held.keys()) {
    if ([...held.values()].reduce((sum, size) => sum + size, bytes) <= mostBytes) break;
    disk.unlink(name);
    held.delete(name);
  }
  /** @type {string[]} */
  const names = [];
  for (const file of files) {
    const name = nameFor(file.name, names);
    const contents = await file.arrayBuffer().catch((error) => {
      throw new Error(
        error instanceof RangeError
          ? `${tooLarge}, which is more than this page's memory has room for. ${remedy}`
          : `${file.name} cannot be read. It may be a folder, or too large for this page's memory.`,
      );
    });
    disk.writeFile(name, new Uint8Array(contents), { canOwn: true });
    held.delete(name);
    held.set(name, file.size);
    names.push(name);
  }
  return names;
}
