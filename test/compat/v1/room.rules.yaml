version: 1
generator: wfc
size: [12, 12]
border: wall
tiles:
  wall: { char: "#", form: wall }
  floor: { char: "." }
  enemy: { like: floor, marker: enemy, weight: 0.05, max: 8, paint: { danger: 1 } }
paint:
  danger: { rows: "..39" }
sample: |
  ##########
  ##########
  ##...#####
  ##......##
  ##......##
  ####....##
  ##########
  ##########
