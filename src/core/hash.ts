/** Scrambles 32 bits so that each input bit affects each output bit. */
export function mixBits(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A number in [0, 1) for a grid cell. Give each use its own channel, or the uses line up into a pattern. */
export function hashCell(x: number, y: number, z: number, channel: number): number {
  return mixBits(x + mixBits(y + mixBits(z + mixBits(channel + 0x9e3779b9)))) / 0x100000000;
}

const _double = new DataView(new ArrayBuffer(8));

const TAG = { number: 1, string: 2, array: 3, object: 4, true: 5, false: 6, nothing: 7 };

/**
 * 16 hex digits that identify plain data: numbers by their bits, objects whatever the order of their keys.
 * What JSON cannot keep does not count: −0 is 0, and an undefined member is an absent one. Not for security.
 */
export function hashData(data: unknown): string {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  const feed = (word: number): void => {
    low = mixBits(low ^ word);
    high = mixBits(high + low + word);
  };
  const visit = (value: unknown): void => {
    if (typeof value === 'number') {
      _double.setFloat64(0, value + 0);
      feed(TAG.number);
      feed(_double.getUint32(0));
      feed(_double.getUint32(4));
    } else if (typeof value === 'string') {
      feed(TAG.string);
      feed(value.length);
      for (let i = 0; i < value.length; i++) feed(value.charCodeAt(i));
    } else if (Array.isArray(value)) {
      feed(TAG.array);
      feed(value.length);
      value.forEach(visit);
    } else if (typeof value === 'object' && value !== null) {
      const members = Object.entries(value).filter(([, member]) => member !== undefined);
      feed(TAG.object);
      visit(members.sort(([a], [b]) => (a < b ? -1 : 1)));
    } else {
      feed(value === true ? TAG.true : value === false ? TAG.false : TAG.nothing);
    }
  };
  visit(data);
  return high.toString(16).padStart(8, '0') + low.toString(16).padStart(8, '0');
}
