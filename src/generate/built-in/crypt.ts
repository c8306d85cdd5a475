/** Rooms and corridors learnt from a drawing, with an arena where the danger is. */
export const crypt = `version: 1
name: Crypt
generator: wfc
view: top
cell: 2
size: [48, 48]
border: wall
floorShare: 0.3
length: { min: 20 }
tiles:
  wall: { char: "#", form: wall, color: "#2b2d3a" }
  floor: { char: ".", color: "#b8ad98" }
  door: { char: "+", form: door, color: "#8a5a32" }
  pillar: { char: "P", form: pillar, weight: 3, color: "#5d5f6e" }
  pool: { char: "~", form: water, color: "#4f8fb0" }
  enemy: { like: floor, marker: enemy, weight: 0.03, max: 20, paint: { danger: 1 } }
  loot: { like: floor, marker: loot, weight: 0.02, max: 14, paint: { reward: 1 } }
  boss: { char: "B", like: floor, marker: boss, weight: 0 }
story:
  - Someone has kept these torches lit.
  - "Scratched into the floor: it sleeps where the pillars stand."
  - Cold air, from somewhere ahead. There is a way out.
places:
  arena:
    paint: danger
    rows: |
      ?####+####?
      #.........#
      #.........#
      #..P...P..#
      #.........#
      ?....B....?
      #.........#
      #..P...P..#
      #.........#
      #.........#
      ?####+####?
sample: |
  ##########################
  ##########################
  ##.....#....##############
  ##.....#....##############
  ##.....+....+.......######
  ##.....#....#.......######
  ##.....#....#.......######
  ####+####+###...P...######
  ##...#......#.......+...##
  ##...#......#.......#...##
  ##...+......#.......#...##
  ##...#......#####+###...##
  ##...#......#.......#...##
  #######+#####.......##+###
  ##..........#..~~~..#...##
  ##..........+..~~~..#...##
  ##..........#..~~~..+...##
  ########....#.......#...##
  ########....#.......######
  ########....##############
  ##########################
  ##########################
`;
