version: 1
parameters:
  bite: { value: 1, min: 0, max: 1.8 }
shape:
  subtract:
    - box: { size: [2, 2, 2] }
      color: "#4f8fd6"
    - sphere: { radius: bite }
      at: [1, 1, 1]
