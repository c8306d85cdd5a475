version: 1
fps: 30
keys:
  - { at: [0, 1.6, 0], look: [0, 0] }        # the eye in metres; yaw and pitch in degrees
  - { at: [4, 6, -20], seconds: 4 }          # what is left out stays as it was
  - { run: "setpos 120 900 64;setang 10 90 0" }   # a line from getpos, which gives the feet
