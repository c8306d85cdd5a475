function checksum(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return ~crc >>> 0;
}

/** Four equal bytes are followed by a count of further ones. */
function shortenRuns(bytes) {
  const out = [];
  for (let at = 0, run = 1; at < bytes.length; at += run) {
    for (run = 1; run < 255 && bytes[at + run] === bytes[at]; ) run++;
    out.push(...bytes.subarray(at, at + Math.min(run, 4)), ...(run >= 4 ? [run - 4] : []));
  }
  return Buffer.from(out);
}

/** Move-to-front, with runs of the front byte counted in the digits 0 and 1, and an end mark. */
function toSymbols(bytes) {
  const order = Array.from({ length: 256 }, (_, byte) => byte);
  const symbols = [];
  let run = 0;
  const endRun = () => {
    for (; run > 0; run = (run - 1) >> 1) symbols.push((run - 1) & 1);
  };
  for (const byte of bytes) {
    const place = order.indexOf(byte);
    if (place === 0) run++;
    else {
      endRun();
      symbols.push(place + 1);
      order.unshift(...order.splice(place, 1));
    }
  }
  endRun();
  return [...symbols, 257];
}

/** A valid bzip2 file of one block, up to about 700 kB. Every code is nine bits long, so it is not a small one. */
export function writeBzip2(bytes) {
  const block = shortenRuns(bytes);
  const twice = Buffer.concat([block, block]);
  const rotations = [...block.keys()].sort((a, b) => twice.compare(twice, b, b + block.length, a, a + block.length));
  const symbols = toSymbols(rotations.map((start) => twice[start + block.length - 1]));
  const selectors = Math.ceil(symbols.length / 50);
  const bits = (value, count) => value.toString(2).padStart(count, '0');
  const text = [
    bits(0x314159265359, 48),
    bits(checksum(bytes), 32),
    bits(rotations.indexOf(0), 25),
    // Every byte value is in use; there are two tables, and the first is always chosen.
    '1'.repeat(16 + 256),
    bits(2, 3),
    bits(selectors, 15),
    '0'.repeat(selectors),
    (bits(9, 5) + '0'.repeat(258)).repeat(2),
    ...symbols.map((symbol) => bits(symbol, 9)),
    bits(0x177245385090, 48),
    bits(checksum(bytes), 32),
  ].join('');
  const body = text.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
  return Buffer.concat([Buffer.from('BZh9'), Buffer.from(body)]);
}
