import { CAMERA } from './common.ts';

export const SCREEN_VERTEX = /* glsl */ `
in vec3 position;

void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }
`;

const DEPTHS = /* glsl */ `
${CAMERA}
uniform highp sampler2D depthMap;
out vec4 pixel;

/** In the camera's space. */
vec3 pointAt(ivec2 texel) {
  ivec2 size = textureSize(depthMap, 0);
  float depth = texelFetch(depthMap, clamp(texel, ivec2(0), size - 1), 0).r * 2.0 - 1.0;
  vec2 screen = (vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0;
  return vec3(screen.x / projectionMatrix[0][0], screen.y / projectionMatrix[1][1], -1.0) *
    (projectionMatrix[3][2] / (depth + projectionMatrix[2][2]));
}

/** From the nearer neighbour on each axis, so that an outline does not bend it. */
vec3 normalAt(ivec2 texel, vec3 point) {
  vec3 right = pointAt(texel + ivec2(1, 0)) - point, left = point - pointAt(texel - ivec2(1, 0));
  vec3 up = pointAt(texel + ivec2(0, 1)) - point, down = point - pointAt(texel - ivec2(0, 1));
  ivec2 last = textureSize(depthMap, 0) - 1;
  bool useRight = texel.x == 0 || (texel.x < last.x && abs(right.z) < abs(left.z));
  bool useUp = texel.y == 0 || (texel.y < last.y && abs(up.z) < abs(down.z));
  return normalize(cross(useRight ? right : left, useUp ? up : down));
}
`;

/** Looks along a spiral for things that rise above the surface. The spiral differs for each texel of a 4×4 block. */
export const OCCLUSION_FRAGMENT = /* glsl */ `
${DEPTHS}
const int SAMPLES = 10;
const float REACH = 0.7, FURTHEST = 45.0; // metres

void main() {
  pixel = vec4(1.0);
  ivec2 texel = ivec2(gl_FragCoord.xy), size = textureSize(depthMap, 0);
  vec3 point = pointAt(texel);
  if (-point.z > FURTHEST) return;
  vec3 normal = normalAt(texel, point);
  float radius = min(REACH * projectionMatrix[1][1] * 0.5 / -point.z, 0.16) * float(size.y);
  float variant = float((texel.x & 3) + 4 * (texel.y & 3));
  float shut = 0.0;
  for (int n = 0; n < SAMPLES; n++) {
    float angle = float(n) * 2.39996 + variant * 2.74889;
    float way = (float(n) + fract(variant * 0.3125 + 0.03)) / float(SAMPLES);
    ivec2 other = texel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.0 + radius * way)));
    vec3 toOther = pointAt(clamp(other, ivec2(0), size - 1)) - point;
    float range = length(toOther);
    float rise = (dot(toOther, normal) + 0.002 * point.z) / (range + 0.01);
    shut += max(rise - 0.12, 0.0) * (1.0 - smoothstep(0.5 * REACH, 1.5 * REACH, range));
  }
  pixel = vec4(max(1.0 - 2.6 * shut / float(SAMPLES) * (1.0 - smoothstep(0.6 * FURTHEST, FURTHEST, -point.z)), 0.3));
}
`;

/** Averages a 4×4 block, which cancels the pattern, but only over texels of the same surface. */
export const OCCLUSION_BLUR_FRAGMENT = /* glsl */ `
${DEPTHS}
uniform sampler2D rawMap;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy), last = textureSize(depthMap, 0) - 1;
  vec3 point = pointAt(texel), normal = normalAt(texel, point);
  vec2 sum = vec2(texelFetch(rawMap, texel, 0).r, 1.0) * 1e-3;
  for (int n = 0; n < 16; n++) {
    ivec2 other = clamp(texel + ivec2(n & 3, n >> 2) - 2, ivec2(0), last);
    if (abs(dot(pointAt(other) - point, normal)) < 0.01 - 0.012 * point.z) sum += vec2(texelFetch(rawMap, other, 0).r, 1.0);
  }
  pixel = vec4(sum.x / sum.y);
}
`;
