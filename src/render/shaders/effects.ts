import { CAMERA, ENVIRONMENT } from './common.ts';

export const CONTACT_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, place, sideA, sideB;
in vec3 look; // darkness, metres of blur, roundness
out vec3 vPoint;
out vec2 vOffset;
flat out vec2 vHalf;
flat out vec3 vLook;

void main() {
  vHalf = vec2(length(sideA), length(sideB));
  vLook = look;
  vOffset = position.xy * (vHalf + look.y);
  vPoint = place + sideA / vHalf.x * vOffset.x + sideB / vHalf.y * vOffset.y;
  // Pulled along the line of sight, it wins the depth test against the ground without seeming to float.
  gl_Position = projectionMatrix * vec4((viewMatrix * vec4(vPoint, 1.0)).xyz * 0.998, 1.0);
}
`;

export const CONTACT_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
in vec3 vPoint;
in vec2 vOffset;
flat in vec2 vHalf;
flat in vec3 vLook;

void main() {
  float radius = min(vHalf.x, vHalf.y) * vLook.z;
  vec2 beyond = abs(vOffset) - vHalf + radius;
  float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
  float shade = 1.0 - smoothstep(-0.6 * vLook.y, vLook.y, outside);
  pixel = vec4(0.0, 0.0, 0.0, shade * vLook.x * (1.0 - fogShare(distance(vPoint, cameraPosition))));
}
`;

/** For `CONTACT_VERTEX`, whose `look` is here a strength, 0, and 1 for a scorch or 0 for a bullet hole. */
export const MARK_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
in vec3 vPoint;
in vec2 vOffset;
flat in vec2 vHalf;
flat in vec3 vLook;

void main() {
  float angle = atan(vOffset.y, vOffset.x + 1e-6);
  float ragged = 0.09 * sin(angle * 5.0) + 0.07 * sin(angle * 11.0 + 1.0) + 0.04 * sin(angle * 23.0);
  float way = length(vOffset / vHalf) / (0.8 + ragged);
  float hole = max(0.95 * fadeOut(0.3, 0.42, way), 0.45 * fadeOut(0.45, 1.0, way));
  float shade = mix(hole, 0.8 * fadeOut(0.15, 1.0, way), vLook.z);
  pixel = vec4(0.0, 0.0, 0.0, shade * vLook.x * (1.0 - fogShare(distance(vPoint, cameraPosition))));
}
`;

/** A ribbon along a quadratic curve. `position` is the share of the way and the side. */
export const BEAM_VERTEX = /* glsl */ `
${CAMERA}
uniform vec3 start, bend, end;
in vec3 position;
out vec3 vBeam; // metres along, side, share of the way

void main() {
  // Most vertices go near the eye, where a metre covers the most pixels.
  float way = position.x * position.x;
  vec3 early = mix(start, bend, way), late = mix(bend, end, way);
  vec3 point = mix(early, late, way);
  vec3 sight = point - cameraPosition;
  vec3 sideways = cross(late - early, sight);
  float halfWidth = 0.011 + 0.018 * length(sight);
  point += sideways / max(length(sideways), 1e-6) * position.y * halfWidth;
  vBeam = vec3(log(1.0 + way * distance(start, end) * 2.0), position.y, way);
  gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
}
`;

export const BEAM_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
uniform vec3 glowColor;
uniform float strength;
in vec3 vBeam;

float line(float offset, float width) { return exp(-offset * offset / (width * width)); }

void main() {
  float side = vBeam.y;
  float swing = 0.5 * smoothstep(0.0, 0.3, vBeam.x) * fadeOut(0.9, 1.0, vBeam.z);
  float strands = line(side - swing * sin(vBeam.x * 11.0 - time * 17.0), 0.08) +
    line(side - swing * sin(vBeam.x * 7.3 - time * 11.0 + 2.0), 0.08);
  float halo = line(side, 0.55) * (1.0 - side * side) * (0.8 + 0.12 * sin(vBeam.x * 9.0 - time * 23.0));
  float core = min(line(side, 0.15) + 0.55 * strands, 1.0);
  // It covers a little as well as adding, so that it shows against a bright sky.
  pixel = vec4(mix(sqrt(glowColor) * halo, vec3(1.0), core), max(halo * 0.8, core)) * strength;
}
`;

export const GLOW_VERTEX = /* glsl */ `
${CAMERA}
uniform vec3 place;
uniform float radius;
in vec3 position;
out vec2 vOffset;

void main() {
  vOffset = position.xy;
  gl_Position = projectionMatrix * (viewMatrix * vec4(place, 1.0) + vec4(position.xy * radius, 0.0, 0.0));
}
`;

export const GLOW_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
uniform vec3 glowColor;
uniform float strength;
in vec2 vOffset;

void main() {
  float nearness = max(1.0 - length(vOffset), 0.0);
  float halo = nearness * nearness;
  pixel = vec4(sqrt(glowColor) * halo + halo * halo * halo, halo * 0.55) * strength;
}
`;
