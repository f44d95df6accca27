// Linked into the program by Emscripten: the functions that page.cpp and zones.cpp declare.

addToLibrary({
  hotlabCallPage__deps: ['$UTF8ToString', '$stringToNewUTF8'],
  /** @type {(service: number, json: number) => number} */
  hotlabCallPage: (service, json) => {
    const result = Module['services'][UTF8ToString(service >>> 0)](...JSON.parse(UTF8ToString(json >>> 0)));
    return stringToNewUTF8(JSON.stringify([result]));
  },

  $hotlabZones: {},
  hotlabZoneOffset__deps: ['$UTF8ToString', '$hotlabZones'],
  /** @type {(zone: number, timeS: number) => number} */
  hotlabZoneOffset: (zone, timeS) => {
    try {
      const timeZone = UTF8ToString(zone >>> 0);
      const format = (hotlabZones['/' + timeZone] ??= new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }));
      const [, sign, hours, minutes, seconds] = /GMT(?:([+-])(\d+):(\d+)(?::(\d+))?)?/.exec(format.format(timeS * 1000)) ?? [];
      return (sign === '-' ? -1 : 1) * (Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0));
    } catch {
      return NaN;
    }
  },
});
