/** A grid of rooms seen from the side, with one way down that is always open. */
export const mine = `version: 1
name: Mine
generator: rooms
view: side
cell: 2
grid: [4, 4]
moves: { jump: 1, gap: 1, fall: 8 }
tiles:
  rock: { char: "#", form: wall, color: "#4a382c" }
  air: { char: ".", color: "#c9b79c" }
  ladder: { char: "H", form: ladder, color: "#d99a3d" }
  enemy: { like: air, marker: enemy, weight: 0.05, max: 10, paint: { danger: 1 } }
  loot: { like: air, marker: loot, weight: 0.08, max: 14, paint: { reward: 1 } }
story:
  - The lift is broken. The only way out is down.
  - Fresh boot marks lead deeper.
rooms:
  gallery:
    open: [left, right]
    rows: |
      ##########
      ##??..??##
      ..........
      ..........
      ....##....
      ...####...
      ..........
      ##########
  steps:
    open: [left, right]
    rows: |
      ##########
      ###....###
      #........#
      ..........
      ..........
      .....#....
      ....###...
      ##########
  loft:
    open: [left, right]
    rows: |
      ##########
      #........#
      #........#
      ..###H##..
      .....H....
      .....H....
      .....H....
      ##########
  crawl:
    open: [left, right]
    rows: |
      ##########
      ##########
      ###?##?###
      ##......##
      ..........
      ..........
      ...#..#...
      ##########
  cavern:
    open: [left, right]
    rows: |
      ##########
      #?......?#
      ..........
      .H##.###..
      .H........
      .H........
      .H....#...
      ##########
  shaft:
    open: [left, right, down]
    rows: |
      ##########
      ##?....?##
      ..........
      ..........
      ..........
      ..........
      ..#.......
      ####H#####
  well:
    open: [left, right, down]
    rows: |
      ##########
      ####..####
      ##......##
      ..........
      ..........
      ..........
      .......#..
      ####H#####
  landing:
    open: [left, right, up]
    rows: |
      ####H#####
      ##..H...##
      ....H.....
      ....H.....
      ....H###..
      ....H.....
      ....H.....
      ##########
  ledges:
    open: [left, right, up]
    rows: |
      ####H#####
      #...H....#
      ....H.....
      .###H.....
      ....H.....
      ....H.....
      ....H..#..
      ##########
  chimney:
    open: [left, right, up, down]
    rows: |
      ####H#####
      ##..H..?##
      ....H.....
      ....H###..
      ....H.....
      ....H.....
      ....H.....
      ####H#####
  store:
    open: [left]
    rows: |
      ##########
      ##########
      ##?....###
      #.......##
      ........##
      ........##
      ......#.##
      ##########
  seam:
    open: []
    weight: 0.3
    rows: |
      ##########
      ##########
      ####??####
      ###????###
      ####??####
      ##########
      ##########
      ##########
`;
