/** Authored sections along a graph of roles, with two locked doors. */
export const keep = `version: 1
name: Keep
generator: sections
view: top
cell: 2
size: [64, 64]
tiles:
  wall: { char: "#", form: wall, color: "#39404d" }
  floor: { char: ".", color: "#c4bba8" }
  door: { char: "D", form: door, color: "#8a5a32" }
  pillar: { char: "P", form: pillar, color: "#6a7180" }
  pool: { char: "~", form: water, color: "#4f8fb0" }
  enemy: { char: "e", like: floor, marker: enemy, weight: 0.008, paint: { danger: 1 } }
  loot: { char: "$", like: floor, marker: loot, weight: 0.012, paint: { reward: 1 } }
  boss: { char: "B", like: floor, marker: boss, weight: 0 }
story:
  - The gate has fallen shut behind you.
  - The steward kept his keys apart, so that no one thief could find both.
graph:
  gate: { role: entrance }
  approach: { role: hall, from: gate }
  court: { role: hub, from: approach }
  guards: { role: combat, from: court }
  armoury: { role: treasure, from: guards, key: iron }
  gallery: { role: hall, from: court, lock: iron }
  ward: { role: hub, from: gallery }
  quarters: { role: combat, from: ward }
  treasury: { role: treasure, from: quarters, key: gold }
  hall: { role: boss, from: ward, lock: gold }
  escape: { role: exit, from: hall }
sections:
  gatehouse:
    role: entrance
    rows: |
      ###D###
      #.....#
      #.....#
      D.....D
      #.....#
      #.....#
      #######
  passage:
    role: hall
    rows: |
      #######
      D.....D
      #######
  bend:
    role: hall
    rows: |
      #####
      D...#
      ###.#
      ###.#
      ###D#
  colonnade:
    role: hall
    rows: |
      ###########
      #.P..P..P.#
      D.........D
      #.P..P..P.#
      ###########
  crossing:
    role: hub
    rows: |
      ####D####
      #.......#
      #.P...P.#
      #.......#
      D.......D
      #.......#
      #.P...P.#
      #.......#
      ####D####
  fountain:
    role: hub
    rows: |
      #####D#####
      #.........#
      #...~~~...#
      D...~~~...D
      #...~~~...#
      #.........#
      #####D#####
  barracks:
    role: combat
    rows: |
      #####D###
      #.......#
      #.e...e.#
      D...P...D
      #.......#
      #...e...#
      #########
  mess:
    role: combat
    rows: |
      ###D#######
      #.........#
      #..P.e.P..D
      #.e.....e.#
      #######D###
  vault:
    role: treasure
    rows: |
      #####
      #$.$#
      #...#
      #...#
      ##D##
  chapel:
    role: treasure
    rows: |
      #######
      #..$..#
      #.P.P.#
      #.....#
      #.P.P.#
      #.....#
      ###D###
  throne:
    role: boss
    rows: |
      #####D#####
      #.........#
      #.P.....P.#
      #.........#
      #....B....#
      #.........#
      #.P.....P.#
      #.........#
      #####D#####
  postern:
    role: exit
    rows: |
      #####
      #...#
      #...#
      #...#
      ##D##
`;
