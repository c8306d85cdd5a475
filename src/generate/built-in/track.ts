/** A closed circuit with checkpoints. */
export const track = `version: 1
name: Track
generator: track
view: top
cell: 2
size: [63, 49]
road: 3
verge: 2
winding: 0.6
checkpoints: 5
tiles:
  barrier: { form: wall, color: "#2f5d3a", material: leaves }
  road: { form: road, color: "#55585e", material: concrete }
  verge: { color: "#7fb254", material: grass }
  loot: { like: road, marker: loot, weight: 0.03, max: 16, paint: { reward: 1 } }
`;
