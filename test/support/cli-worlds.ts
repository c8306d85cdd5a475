import { roomMap } from './bsp-writer.ts';

/** A floor whose top is y = 0, with a crate 3 m in front of the player. */
export const FLAT_WORLD = `version: 1
spawn: { at: [0, 0.1, 0], yaw: 0 }
layers:
  - kind: blocks
    boxes:
      - { min: [-50, -1, -50], max: [50, 0, 50] }
props:
  - { id: box, model: cube, size: [1, 1, 1], preset: crate, at: [0, 0.5, -3] }
`;

export const worldNaming = (map) => JSON.stringify({ version: 1, layers: [{ kind: 'source', map }] });

export const scriptOf = (...steps) => JSON.stringify({ version: 1, steps });

const startingWith = (start) => Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(2000)]);

/** Files that are not playable maps, with what the message should say of each. */
export const BAD_MAPS = [
  { name: 'a.bsp', bytes: startingWith('\x1d\0\0\0'), says: /Quake/ },
  { name: 'b.bsp', bytes: startingWith('IBSP\x2e\0\0\0'), says: /Quake/ },
  { name: 'c.bsp', bytes: startingWith('\x1e\0\0\0'), says: /GoldSrc/ },
  { name: 'd.bsp', bytes: startingWith('PSBV\0\0\0\x14'), says: /console/ },
  { name: 'e.bsp', bytes: roomMap().subarray(0, 1500), says: /truncated|cut short/ },
  { name: 'f.bsp', bytes: new Uint8Array(), says: /empty/ },
];
