version: 1
name: mortar
base: grenade
speed: 30
bounce: 0
fuse: 10
