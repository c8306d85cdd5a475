{version: 1, rules: {name: deathmatch, bots: 2, teams: 2}, layers: [{kind: blocks, boxes: [{min: [-20,-1,-20], max: [20,0,20]}]}]}
