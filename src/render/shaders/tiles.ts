/** Makes every brick, slab or plank of a repeating texture its own. */
export const TILES = /* glsl */ `
uniform vec3 tiles; // columns, rows, and the share of a column that each row is shifted by

// Each use has a channel to itself. With one number for all, the dark tiles would also be the worn ones.
const uint COLUMN = 1u, ROW = 2u, TONE = 3u, WARMTH = 4u, WEAR = 5u;

float tileHash(uint tile, uint channel) {
  uint bits = (tile ^ (channel * 0x9e3779b9u)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 15)) * 0xc2b2ae35u;
  return float(bits >> 8) / 16777216.0;
}

/** Moves the coordinates to another tile of the texture, and gives what to multiply its colour by. */
vec3 varyTile(inout vec2 uv) {
  vec2 place = uv * tiles.xy;
  vec2 blur = fwidth(place);
  place.x += floor(place.y) * tiles.z;
  uvec2 cell = uvec2(ivec2(floor(place)));
  uint tile = cell.x * 0x27d4eb2fu + cell.y * 0x165667b1u;
  tile ^= tile >> 15;
  vec2 shift = floor(vec2(tileHash(tile, COLUMN), tileHash(tile, ROW)) * tiles.xy);
  uv += vec2(shift.x - shift.y * tiles.z, shift.y) / tiles.xy;

  vec2 toJoint = (0.5 - abs(fract(place) - 0.5)) / tiles.xy * max(tiles.x, tiles.y);
  float wear = tileHash(tile, WEAR);
  float worn = wear * wear * (1.0 - smoothstep(0.0, 0.3, min(toJoint.x, toJoint.y)));
  vec3 change = (tileHash(tile, TONE) - 0.5) * 0.15 + (tileHash(tile, WARMTH) - 0.5) * vec3(0.05, 0.0, -0.06) - 0.12 * worn;
  // Tiles smaller than a pixel would sparkle.
  return 1.0 + change * (1.0 - smoothstep(0.25, 0.8, max(blur.x, blur.y)));
}
`;
