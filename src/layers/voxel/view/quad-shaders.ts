import { CAMERA, ENVIRONMENT, SHADOW } from '../../../render/shaders/common.ts';
import { SKY } from '../../../render/shaders/sky.ts';
import { CLOCKWISE_FACES, FACE_AXES, PLANT_FACE } from '../mesh/quads.ts';
import { BlockFlag, TABLE_ROW } from './block-atlas.ts';
import { BLOCK_LIGHT } from './block-light.ts';
import { HOST_CEILING } from './host-light.ts';
import { PAGE, ROW } from './quad-pool.ts';

const SHARED = /* glsl */ `
precision highp int;
${Object.entries(BlockFlag)
  .map(([name, bit]) => `const int ${name.toUpperCase()} = ${bit};`)
  .join('\n')}
const int PLANT = ${PLANT_FACE};
// The side has the top's picture, so it has no up.
const int TURNS_OVER = 128;
uniform bool tileVariation;

uint hashOf(ivec3 cell) {
  uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(cell.z) * 0xc2b2ae3du;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  return bits ^ (bits >> 14);
}

VARYING vec2 vUv; // cells to the right and down
flat VARYING ivec4 vBlock; // picture, flags, face, a number for the plane
flat VARYING vec4 vSpan; // of vUv
#ifndef CASTER
VARYING vec3 vPoint;
VARYING vec3 vLight; // openness, sun, lamp
flat VARYING vec4 vPaint; // colour, own light
#ifdef HOSTED
VARYING vec4 vHost;
#endif
#endif
`;

const axes = (which: 0 | 1) => FACE_AXES.map((pair) => `vec3(${pair[which].join(', ')})`).join(', ');

export const QUAD_VERTEX = /* glsl */ `
${CAMERA}
${SHARED.replaceAll('VARYING', 'out')}
uniform highp usampler2D quadMap, hostLightMap;
uniform highp sampler2D blockTable;
uniform bool onlySunlitCast;
in vec3 position; // quad in the page, place round it
in vec3 place, pattern;
in vec2 page; // and how many quads are left
const vec3 AXIS_U[8] = vec3[](${axes(0)}), AXIS_V[8] = vec3[](${axes(1)});

void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (position.x >= page.y) return;
  int index = int(page.x) * ${PAGE} + int(position.x);
  ivec2 texel = ivec2(index & ${ROW - 1}, index >> ${Math.log2(ROW)});
  uvec4 quad = texelFetch(quadMap, texel, 0);
  int face = int(quad.x >> 21) & 7, id = int(quad.y & 4095u);
#ifdef CASTER
  if (face >= PLANT) return;
#endif
  bool isClockwise = (${CLOCKWISE_FACES} >> face & 1) == 1;
  int turn = int(position.y) + int(quad.x >> 24 & 1u);
  turn = (isClockwise ? -turn : turn) & 3;
  int corner = turn ^ (turn >> 1);
  vec2 side = vec2(corner & 1, corner >> 1), size = vec2(quad.y >> 20 & 63u, quad.y >> 26) * 0.5 + 0.5;
  uint light = (corner < 2 ? quad.z : quad.w) >> (16 * (corner & 1));
  vec3 u = AXIS_U[face], v = AXIS_V[face];
  vec3 start = vec3(quad.xxx >> uvec3(0, 7, 14) & 127u) * 0.5;
  vec3 local = start + side.x * size.x * u + side.y * size.y * v;
  local.y -= float(light >> 12 & 15u) / 16.0;

  ivec2 row = ivec2(id % ${TABLE_ROW} * 2, id / ${TABLE_ROW});
  ivec4 block = ivec4(texelFetch(blockTable, row, 0));
  int flags = tileVariation ? block.w : block.w & ~VARIES;
  vec3 least = start + pattern;
  vec2 toUv = vec2(face == 0 || face == 5 ? -1.0 : 1.0, face == 2 ? 1.0 : -1.0);
  vec2 first = vec2(dot(least, u), dot(least, v));
  int plane = int(2.0 * dot(least, 1.0 - u - v)) * 8 + face;
  if (face >= PLANT) {
    vec3 root = start + 0.5 * u;
    uint bits = hashOf(ivec3(root + pattern));
    vec3 random = (flags & VARIES) != 0 ? vec3(uvec3(bits) >> uvec3(0, 8, 16) & 255u) / 255.0 - 0.5 : vec3(0.0);
    local = root + (local - root) * vec3(0.72, 1.0 + 0.35 * random.y, 0.72) + vec3(random.x, 0.0, random.z) * 0.4;
    if ((flags & SWAYS) != 0) local.xz += side.y * 0.05 * sin(time * vec2(1.5, 1.9) + (root + pattern).zx * 0.589);
    first = vec2(0.0);
    plane = int(bits >> 8);
  }
  vUv = (first + side * size) * toUv;
  vec2 from = first * toUv, to = (first + size) * toUv;
  vSpan = vec4(min(from, to) + 0.002, max(from, to) - 0.002);
  vBlock = ivec4(face == 2 ? block.x : face == 3 ? block.z : block.y, flags | (block.x == block.y && face < PLANT ? TURNS_OVER : 0), face, plane);
  vec3 point = local + place;
#if !defined(TRANSLUCENT) && !defined(GHOST)
  // Merged quads meet in T-junctions, where rounding would open cracks. Each grows by a fraction of a pixel.
#ifdef CASTER
  float growth = 0.002;
#else
  float growth = 0.0003 * distance(point, cameraPosition);
#endif
  point += growth * ((2.0 * side.x - 1.0) * u + (2.0 * side.y - 1.0) * v);
  vUv += growth * (2.0 * side - 1.0) * toUv;
#endif
#ifdef HOSTED
  uvec4 hosts = texelFetch(hostLightMap, texel, 0);
#endif
#ifndef CASTER
  vPoint = point;
  vLight = vec3(float(quad.y >> (12 + 2 * corner) & 3u) / 3.0, vec2(light & 63u, light >> 6 & 63u) / 60.0);
  vPaint = texelFetch(blockTable, row + ivec2(1, 0), 0);
#ifdef HOSTED
  vHost = vec4(uvec4(hosts[corner]) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
#endif
#elif defined(HOSTED)
  // Where walls and roofs are in no shadow map, what stands in their shade must cast nothing.
  if (onlySunlitCast && (hosts.x | hosts.y | hosts.z | hosts.w) >> 24 == 0u) return;
#endif
  gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
}
`;

const PICTURE = /* glsl */ `
${SHARED.replaceAll('VARYING', 'in')}
uniform highp sampler2DArray pictures;

/** Each cell reads its own copy of the picture, never past its edge, so no row bleeds round from the far side. */
vec4 pictureHere(out uint bits) {
  vec2 uv = clamp(vUv, vSpan.xy, vSpan.zw), within = fract(uv), across = dFdx(vUv), up = dFdy(vUv);
  bits = hashOf(ivec3(floor(uv), vBlock.w));
  if ((vBlock.y & VARIES) != 0) {
    bool isLevel = vBlock.z == 2 || vBlock.z == 3;
    if ((bits & 1u) != 0u) within.x = 1.0 - within.x;
    if ((bits & 2u) != 0u && (isLevel || (vBlock.y & TURNS_OVER) != 0)) within.y = 1.0 - within.y;
    if ((bits & 4u) != 0u && isLevel) {
      within = within.yx;
      across = across.yx;
      up = up.yx;
    }
  }
  // From near, texels are squares whose edges blur over one pixel.
  float size = float(textureSize(pictures, 0).x);
  vec2 texel = within * size, edge = round(texel), blur = (abs(across) + abs(up)) * size;
  texel = edge + clamp((texel - edge) / clamp(blur, 1e-4, 1.0), -0.5, 0.5);
  vec4 found = textureGrad(pictures, vec3(texel / size, vBlock.x), across, up);
#ifdef CUTOUT
  // Mips thin a plant's blades away. This gives back what they lose.
  found.a *= 1.0 + 0.3 * clamp(log2(max(blur.x, blur.y) * 32.0 / size), 0.0, 4.0);
#endif
  return found;
}
`;

export const QUAD_CASTER_FRAGMENT = /* glsl */ `
${CAMERA}
${PICTURE}
out vec4 pixel;

void main() {
#ifdef CUTOUT
  uint bits;
  if (pictureHere(bits).a < 0.5) discard;
#endif
  pixel = vec4(1.0);
}
`;

const WATER = /* glsl */ `
uniform bool waves;

vec2 ripple(vec2 place, float metres, vec2 drift) {
  return texture(noiseMap, (place + drift * time) / metres).gb - 0.5;
}

/** A tinted sheet that mirrors the sky, as far as the sky reaches it. Alpha is not multiplied in. */
vec4 water(vec3 body, vec3 facing, vec3 sun, float open) {
  vec2 slope = ripple(vUv.yx, 32.0, vec2(-0.3, 0.2)) + 0.7 * ripple(vUv, 8.0, vec2(0.1, -0.22));
  if (!waves) slope = vec2(0.0);
  vec3 toEye = normalize(cameraPosition - vPoint);
  vec3 normal = normalize(facing + vec3(slope.x, 0.0, slope.y) * (0.03 + 0.2 * abs(toEye.y)));
  float headOn = clamp(dot(normal, toEye), 0.0, 0.999);
  // Streaks run down its sides, and a fine net of light lies on it near the eye.
  float streak = smoothstep(0.0, 0.3, ripple(vUv * vec2(1.0, 0.125), 4.0, vec2(0.0, -0.3)).x);
  float net = max(1.0 - 9.0 * abs(slope.y), 0.0) * fadeOut(3.0, 16.0, distance(cameraPosition, vPoint));
  float foam = !waves ? 0.0 : abs(facing.y) < 0.5 ? 0.2 + 0.6 * streak : 0.3 * net * net;
  body = body * (1.0 + 0.5 * slope.x) + foam * body.b;
  if (waterAbove > 0.0) return vec4(body * 2.2, mix(0.85, 0.2, smoothstep(0.35, 0.7, headOn + slope.x * 0.3)));
  vec3 mirrored = reflect(-toEye, normal);
  mirrored.y = abs(mirrored.y);
  float fresnel = 0.02 + 0.6 * pow(1.0 - headOn, 5.0), murk = mix(0.97, 0.5, sqrt(headOn));
  float glint = pow(max(dot(mirrored, sunDirection), 1e-4), 500.0);
  float alpha = 1.0 - (1.0 - murk) * (1.0 - fresnel);
  vec3 mirror = mix(body, mix(skyGradient(mirrored), min(skyLight(mirrored), 2.0), 0.5), open);
  return vec4((body * murk * (1.0 - fresnel) + mirror * fresnel + sun * glint * 3.0) / alpha, alpha);
}
`;

export const QUAD_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
${SKY}
${PICTURE}
${BLOCK_LIGHT}
uniform bool vertexAo;
uniform float eyeInOpen;
uniform vec2 patternOrigin;
#ifdef TRANSLUCENT
${WATER}
#endif
const vec3 NORMAL[8] = vec3[](vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1), vec3(0, 1, 0), vec3(0, 1, 0));

/** Shadow maps let the sun in at a window. Beyond them, only cells under the open sky have it. */
float sunReaching(vec3 normal, float level, float range) {
  float unmapped = smoothstep(0.8, 0.97, level);
#ifdef SHADOWS
  float mapped = shadows ? (shadowTexel.y > 0.0 ? fadeOut(80.0, 100.0, range) : fadeOut(12.0, 20.0, range)) : 0.0;
  float share = mix(unmapped, smoothstep(0.05, 0.4, level), mapped);
  return share > 0.0 ? share * sunlight(vPoint, normal) : 0.0;
#else
  return unmapped;
#endif
}

/** \`seenAt\`, but the air of a cave is dark, and at the fog's end a hill no longer hides the clouds. */
vec3 seenFar(vec3 light, vec3 sight, float range, float level) {
  float share = fogShare(range);
  vec3 haze = hazeToward(sight) * max(max(level * level, eyeInOpen), share * share);
  if (fogIsSky && share > 0.85) haze = mix(haze, skyLight(sight), smoothstep(0.85, 1.0, share));
  return toDisplay(throughWater(mix(light, haze, share), sight, range));
}

void main() {
  vec3 normal = NORMAL[vBlock.z];
  bool isPlant = vBlock.z >= PLANT, isLiquid = (vBlock.y & LIQUID) != 0;
  uint bits;
  vec4 texel = pictureHere(bits);
#ifdef CUTOUT
  if (texel.a < 0.5) discard;
#endif
#ifdef TRANSLUCENT
  if (!gl_FrontFacing && !isLiquid && !isPlant) discard;
  if (isLiquid) texel = textureLod(pictures, vec3(0.5, 0.5, vBlock.x), 16.0);
#endif
  if (oneMaterial) {
    pixel = plainGrey(normal);
    return;
  }
  vec3 albedo = texel.rgb * vPaint.rgb, levels = clamp(vLight, 0.0, 1.0);
  if ((vBlock.y & VARIES) != 0) {
    // Each cell has a tone of its own, and the land drifts between warm and cool over tens of metres.
    float drift = textureLod(noiseMap, (vPoint.xz + patternOrigin) / 256.0, 0.0).a - 0.5;
    albedo *= (0.955 + 0.09 * float(bits >> 8 & 255u) / 255.0) * (1.0 + drift * vec3(0.9, 0.35, 0.0) * (1.0 - albedo.b / max(albedo.g, albedo.b + 1e-4)));
  }
  vec3 sight = vPoint - cameraPosition;
  float range = length(sight);

  float toSun = dot(normal, sunDirection);
  // Leaves and blades let some of the sun through.
  float facing = isPlant ? 0.3 + 0.55 * toSun : (vBlock.y & LEAFY) != 0 ? 0.2 + 0.8 * max(toSun, 0.0) : toSun;
  float reached = facing > 0.0 ? sunReaching(toSun < 0.0 ? sunDirection * 3.0 : normal, levels.y, range) : 0.0;
#ifdef HOSTED
  vec4 host = clamp(vHost, 0.0, 1.0);
  vec3 sky = host.rgb * host.rgb * ${HOST_CEILING.toFixed(1)} * dayTint;
  reached *= host.a;
#else
  vec3 sky = mix(ambientBelow, ambientAbove, normal.y * 0.5 + 0.5);
#endif
  float open = vertexAo ? 0.38 + 0.62 * levels.x * (1.35 - 0.35 * levels.x) : 1.0;
  if (isPlant) open = 0.75 - 0.4 * vUv.y;
  // Faces differ a little whatever lights them, or a cave would have no edges.
  float form = 0.94 + 0.06 * normal.y - 0.12 * abs(normal.x) + 0.14 * min(normal.y, 0.0);
  vec3 light = albedo * (blockLight(sky, levels.y, levels.z) * open * form + sunColor * reached * facing * (0.45 + 0.55 * open));
  // A pale block in a map's strong sun keeps its hue, where nothing maps the tones.
  float peak = brightest(light);
  if (!filmic && peak > 0.7) light *= (0.7 + 0.3 * (peak - 0.7) / (peak - 0.4)) / peak;
  if (vPaint.a > 0.0) light = mix(light, albedo * (filmic ? 0.8 + 1.2 * vPaint.a : 1.0), smoothstep(0.2, 0.6, brightest(texel.rgb)));

  float alpha = 1.0;
#if defined(TRANSLUCENT)
  alpha = texel.a;
  if (isLiquid) {
    vec4 sheet = water(light * 0.6, gl_FrontFacing ? normal : -normal, sunColor * reached, levels.y * levels.y * levels.y);
    light = sheet.rgb;
    alpha = sheet.a;
  }
#elif defined(GHOST)
  light = mix(albedo * (0.55 + 0.45 * form + 0.25 * normal.y) * open, vec3(0.4, 0.8, 1.0), 0.1 + 0.05 * sin(time * 4.0));
  alpha = 0.7;
#endif
  pixel = vec4(seenFar(light, sight / range, range, levels.y), 1.0) * alpha;
}
`;
